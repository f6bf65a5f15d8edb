// @ts-check
/* exported Listing */

/**
 * @typedef {object} ListedRow
 * @property {string[]} texts What its cells say.
 * @property {(string | undefined)[]} [values] The numbers behind those that are rounded.
 * @property {HTMLTableRowElement} [element] Its element, once it has one.
 * @property {string} [words] Its words, with a space on either side of each, once it has been filtered.
 */

/**
 * A table that readers can sort by any column, and filter if it is long.
 * @template {ListedRow} Row
 */
class Listing {
  static #LONG = 20;
  /** Rows that have no element yet are drawn so many at a time. */
  static #BATCH = 100;
  static #MATE = 1e12;
  static #collator = new Intl.Collator("en", { numeric: true });

  #table;
  #rows;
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
    this.#rows = this.shown = rows;
    this.#draw = draw;
    for (const heading of table.querySelectorAll("th")) {
      heading.tabIndex = 0;
      heading.addEventListener("click", () => this.#sortBy(heading));
      heading.addEventListener("keydown", (event) => event.key === "Enter" && this.#sortBy(heading));
    }
    this.#input.ariaLabel = "Filter rows";
    this.#input.autocomplete = "off";
    this.#input.addEventListener("input", () => this.#refresh());
    this.#more.addEventListener("click", () => this.#extend());
    const bar = Object.assign(document.createElement("div"), { className: "filter" });
    bar.append(...(rows.length > Listing.#LONG ? [this.#input] : []), this.#count);
    if (draw || rows.length > Listing.#LONG) table.parentElement?.before(bar);
    if (draw) table.after(this.#more);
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

  /** @param {HTMLTableCellElement} heading */
  #sortBy(heading) {
    const [sign, column] = [heading.ariaSort === "ascending" ? -1 : 1, heading.cellIndex];
    for (const other of this.#table.querySelectorAll("th")) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    // Comparing texts is slow, and most columns have few different ones.
    const texts = [...new Set(this.#rows.map((row) => row.texts[column]))].sort(Listing.#collator.compare);
    const ranks = new Map(texts.map((text, rank) => [text, rank]));
    const keyed = this.#rows.map((row) => {
      const number = Number(row.values?.[column] ?? Listing.#value(row.texts[column]));
      return { row, isText: Number(isNaN(number)), key: isNaN(number) ? (ranks.get(row.texts[column]) ?? 0) : number };
    });
    // Cells without a number come last in either direction.
    this.#rows = keyed.sort((a, b) => a.isText - b.isText || sign * (a.key - b.key)).map(({ row }) => row);
    this.#refresh();
  }

  #refresh() {
    const words = (/** @type {Row} */ row) => (row.words ??= Listing.#words(row.texts.join(" ")));
    // A word that some row has whole must match whole, so that `lmr` does not find `lmr-2005`.
    const typed = Listing.#words(this.#input.value).split(" ").filter(Boolean);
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
  }
}

for (const table of document.querySelectorAll("table")) {
  const rows = [...table.querySelectorAll("tr")].slice(1).map((element) => {
    const cells = [...element.cells];
    return { element, texts: cells.map((cell) => cell.textContent ?? ""), values: cells.map((cell) => cell.dataset.value) };
  });
  if (rows.length > 0 && table.parentElement?.classList.contains("table")) new Listing(table, rows);
}
