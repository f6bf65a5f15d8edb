// @ts-check
/* global Place */
/* exported Listing */

/**
 * @typedef {object} ListedRow
 * @property {string[]} texts What its cells say.
 * @property {(string | undefined)[]} [values] The numbers behind those that are rounded.
 * @property {HTMLTableRowElement} [element] Its element, once it has one.
 * @property {string} [words] Its words, with a space on either side of each, once it has been filtered.
 */

/**
 * A table that readers can sort by any column, and filter if it is long. The address keeps both: `#sort2=-3&filter2=lmr`
 * has the page's second table filtered, and falling by its third column.
 * @template {ListedRow} Row
 */
class Listing {
  static #LONG = 20;
  /** Rows that have no element yet are drawn so many at a time. */
  static #BATCH = 100;
  static #MATE = 1e12;
  static #collator = new Intl.Collator("en", { numeric: true });
  static #phone = matchMedia("screen and (max-width: 700px)");
  /** @type {Map<Element | null, ListedRow[]>} */
  static #rowsByFrame = new Map();

  #table;
  #headings;
  #unsorted;
  #rows;
  #sort = 0;
  #filter = "";
  #draw;
  /** @type {(row: Row) => boolean} */
  #test = () => true;
  #input = Object.assign(document.createElement("input"), { type: "search", placeholder: "Filter rows" });
  #count = Object.assign(document.createElement("span"), { className: "note", role: "status" });
  #more = Object.assign(document.createElement("button"), { textContent: "Show more rows", hidden: true });
  /** @type {Row[]} The rows that pass the filters, in order. */
  shown;

  /**
   * @param {HTMLTableElement} table
   * @param {Row[]} rows
   * @param {(row: Row) => HTMLTableRowElement} [draw] Makes a row's element, unless the table has them all.
   */
  constructor(table, rows, draw) {
    this.#table = table;
    this.#headings = [...table.querySelectorAll("th")];
    this.#unsorted = this.#rows = this.shown = rows;
    this.#draw = draw;
    Listing.#rowsByFrame.set(table.parentElement, rows);
    const number = [...document.querySelectorAll(".table > table")].indexOf(table) + 1;
    const [sort, filter] = [`sort${number}`, `filter${number}`];
    this.#headings.forEach((heading, at) => {
      const turn = () => Place.adjust({ [sort]: this.#sort === at + 1 ? -this.#sort : at + 1 });
      heading.tabIndex = 0;
      heading.addEventListener("click", turn);
      heading.addEventListener("keydown", (event) => event.key === "Enter" && turn());
    });
    this.#input.ariaLabel = "Filter rows";
    this.#input.autocomplete = "off";
    this.#input.addEventListener("input", () => Place.adjust({ [filter]: this.#input.value || null }));
    this.#more.addEventListener("click", () => this.#extend());
    const bar = Object.assign(document.createElement("div"), { className: "filter" });
    bar.append(...(rows.length > Listing.#LONG ? [this.#input] : []), this.#count);
    if (draw || rows.length > Listing.#LONG) table.parentElement?.before(bar);
    if (draw) table.after(this.#more);
    const columns = this.#headings.length;
    Place.watch(() => this.#show(Place.number(sort, -columns, columns, 0), (this.#input.isConnected && Place.get(filter)) || ""));
    // A phone's height changes as it scrolls, so only its turning counts.
    for (const change of [Listing.#phone, matchMedia("(orientation: portrait)")]) change.addEventListener("change", () => this.#fit());
    table.closest("details")?.addEventListener("toggle", () => this.#fit());
    this.#fit();
  }

  /**
   * The rows of the table in `frame`, with those that a filter hides.
   * @param {Element} frame
   */
  static elementsOf(frame) {
    return (Listing.#rowsByFrame.get(frame) ?? []).flatMap((row) => row.element ?? []);
  }

  /**
   * Shows only the rows that pass `test`, and the reader's own filter.
   * @param {(row: Row) => boolean} test
   */
  narrow(test) {
    this.#test = test;
    this.#refresh();
  }

  /**
   * The number that a cell starts with. A win in 1 is above every score, and a loss in 1 below every one.
   * @param {string} text
   */
  static #value(text) {
    const [, mate, digits] = /^(#?)([+-]?\d[\d,]*(?:\.\d+)?)(?:$|[\s/%])/.exec(text) ?? [];
    const number = Number(digits?.replaceAll(",", ""));
    return mate ? (number > 0 ? Listing.#MATE : -Listing.#MATE) - number : number;
  }

  /** @param {string} text */
  static #words(text) {
    return ` ${text.toLowerCase()} `.replace(/[,;:]?\s+/g, " ");
  }

  /**
   * @param {number} sort The column, from 1: negative for a falling order, and 0 for none.
   * @param {string} filter
   */
  #show(sort, filter) {
    if (sort === this.#sort && filter === this.#filter) return;
    if (sort !== this.#sort) this.#rows = sort ? this.#sorted(Math.abs(sort) - 1, Math.sign(sort)) : this.#unsorted;
    [this.#sort, this.#filter] = [sort, filter];
    this.#headings.forEach((heading, at) => {
      heading.ariaSort = at + 1 === Math.abs(sort) ? (sort > 0 ? "ascending" : "descending") : null;
    });
    if (this.#input.value !== filter) this.#input.value = filter;
    this.#table.closest("details")?.setAttribute("open", "");
    this.#refresh();
  }

  /**
   * @param {number} column
   * @param {number} sign
   */
  #sorted(column, sign) {
    // Comparing texts is slow, and most columns have few different ones.
    const texts = [...new Set(this.#rows.map((row) => row.texts[column]))].sort(Listing.#collator.compare);
    const ranks = new Map(texts.map((text, rank) => [text, rank]));
    const keyed = this.#unsorted.map((row) => {
      const number = Number(row.values?.[column] ?? Listing.#value(row.texts[column]));
      return { row, isText: Number(isNaN(number)), key: isNaN(number) ? (ranks.get(row.texts[column]) ?? 0) : number };
    });
    // Cells without a number come last in either direction.
    return keyed.sort((a, b) => a.isText - b.isText || sign * (a.key - b.key)).map(({ row }) => row);
  }

  #refresh() {
    const words = (/** @type {Row} */ row) => (row.words ??= Listing.#words(row.texts.join(" ")));
    // A word that some row has whole must match whole, so that `lmr` does not find `lmr-2005`.
    const typed = Listing.#words(this.#filter).split(" ").filter(Boolean);
    const wanted = typed.map((word) => (this.#rows.some((row) => words(row).includes(` ${word} `)) ? ` ${word} ` : word));
    this.shown = this.#rows.filter((row) => this.#test(row) && wanted.every((word) => words(row).includes(word)));
    const [shown, all] = [this.shown, this.#rows].map((rows) => rows.length.toLocaleString("en"));
    this.#count.textContent = shown === all ? "" : `${shown} of ${all} rows`;
    this.#table.tBodies[0].replaceChildren();
    this.#extend();
  }

  #extend() {
    const body = this.#table.tBodies[0];
    const next = this.shown.slice(body.rows.length, this.#draw && body.rows.length + Listing.#BATCH);
    body.append(...next.map((row) => (row.element ??= this.#draw?.(row)) ?? ""));
    this.#more.hidden = body.rows.length === this.shown.length;
    this.#fit();
  }

  /** On a phone, a table that is too wide becomes a card for each row, whose cells name their columns. */
  #fit() {
    const frame = /** @type {HTMLElement} */ (this.#table.parentElement);
    const { scrollTop } = frame;
    frame.classList.remove("cards");
    if (!Listing.#phone.matches || frame.scrollWidth <= frame.clientWidth) return;
    for (const cell of this.#table.querySelectorAll("td")) cell.dataset.label = this.#headings[cell.cellIndex].textContent ?? "";
    frame.classList.add("cards");
    frame.scrollTop = scrollTop;
  }
}

for (const table of document.querySelectorAll("table")) {
  const rows = [...table.querySelectorAll("tr")].slice(1).map((element) => {
    const cells = [...element.cells];
    return { element, texts: cells.map((cell) => cell.textContent ?? ""), values: cells.map((cell) => cell.dataset.value) };
  });
  if (rows.length > 0 && table.parentElement?.classList.contains("table")) new Listing(table, rows);
}
