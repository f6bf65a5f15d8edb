// @ts-check
/* global BoardDialog, Elements, Listing, Place */
// Lists a page's positions or games, narrows the list, and opens the one that the address names.
(async () => {
  /**
   * @typedef {object} Packed As `viewer/mod.rs` writes it.
   * @property {{name: string, notation: string}} game
   * @property {string} noun
   * @property {string[]} header
   * @property {string[]} engines
   * @property {string[]} narrowing
   * @property {string} rows
   * @property {number} batch_size
   * @property {string[]} batches
   *
   * @typedef {ListedRow & {number: number, at: number, outcomes: string, isDisputed: boolean}} ViewerRow
   */
  const [{ make }, { part, tint }] = [Elements, BoardDialog];
  /** @type {Packed} */
  const data = JSON.parse(part("data").textContent ?? "");
  const { noun, engines } = data;
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("viewer"));
  const view = new BoardDialog(data.game, engines);
  const NO_ENTRY = { [noun]: null, by: null, engine: null, depth: null, move: null };

  /**
   * The lines of JSON in a gzip file in Base64.
   * @param {string} packed
   */
  async function unpack(packed) {
    const text = atob(packed);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    const unzipped = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
    return (await new Response(unzipped).text()).trimEnd().split("\n");
  }

  /** @type {ViewerRow[]} */
  const rows = (await unpack(data.rows)).map((line, at) => {
    const [number, outcomes, disputed, cells] = JSON.parse(line);
    return { number, at, outcomes, isDisputed: disputed > 0, texts: [String(number), ...cells] };
  });
  const byNumber = new Map(rows.map((row) => [row.number, row]));
  const listing = drawList();
  const controls = drawNarrowing();

  /** The entries that ↑ and ↓ go through: those of the table that was clicked. */
  let order = listedEntries;
  let [narrowedAs, shownEntry, unpacked] = ["", "", { batch: -1, lines: Promise.resolve([""]) }];

  /** An entry is named as in the address: `position=12`, or `position=12&by=2` for the move of the second engine. */
  function namedEntry() {
    return `${noun}=${Place.get(noun)}${Place.get("by") ? `&by=${Place.get("by")}` : ""}`;
  }

  function listedEntries() {
    return listing.shown.map((row) => `${noun}=${row.number}`);
  }

  /** @param {string} entry */
  function placeOf(entry) {
    return { ...NO_ENTRY, ...Object.fromEntries(new URLSearchParams(entry)) };
  }

  /**
   * Makes a row open the entry that its first cell links to, or else has the number of.
   * @param {HTMLTableRowElement} row
   */
  function link(row) {
    const [cell] = row.cells;
    const number = Number(cell.dataset.value ?? cell.textContent);
    if (!byNumber.has(number)) return row;
    const anchor = cell.querySelector("a") ?? Object.assign(make("a", "", ...cell.childNodes), { href: `#${noun}=${number}` });
    anchor.ariaLabel = `Open ${noun} ${number}`;
    cell.append(anchor);
    row.classList.add("opens");
    row.dataset.entry = anchor.hash.slice(1);
    return row;
  }

  /**
   * @param {Element} table
   * @param {() => string[]} entries
   */
  function openOnClick(table, entries) {
    table.addEventListener("click", (event) => {
      const { target, ctrlKey, metaKey, shiftKey } = /** @type {MouseEvent & {target: Element}} */ (event);
      const row = target.closest("tr");
      const isSelecting = !target.closest("a") && getSelection()?.type === "Range";
      if (!row?.dataset.entry || ctrlKey || metaKey || shiftKey || isSelecting) return;
      event.preventDefault();
      order = entries;
      row.querySelector("a")?.focus();
      Place.go(placeOf(row.dataset.entry));
    });
  }

  function drawList() {
    const table = /** @type {HTMLTableElement} */ (part("list"));
    const names = ["#", ...data.header];
    const columns = [...names.keys()].filter((column) => rows.some((row) => row.texts[column]));
    if (columns.length < names.length) rows.forEach((row) => (row.texts = columns.map((column) => row.texts[column])));
    const kinds = columns.map((_, at) => (rows.every((row) => /^\d+$/.test(row.texts[at])) ? "number" : ""));
    table.tHead?.append(make("tr", "", ...columns.map((column, at) => make("th", kinds[at], names[column]))));
    const cell = (/** @type {string} */ text, /** @type {number} */ at) =>
      make("td", kinds[at] || tint(text) || (text.length > 32 ? "long" : ""), text);
    const listing = new Listing(table, rows, (row) => link(make("tr", "", ...row.texts.map(cell))));
    openOnClick(table, listedEntries);
    return listing;
  }

  function drawNarrowing() {
    const lists = ["right", "wrong"].map((name, at) => {
      const options = ["(choose)", ...engines].map((text, engine) => new Option(text, String(engine)));
      const list = Object.assign(make("select", "", ...options), { autocomplete: "off", ariaLabel: data.narrowing[at] });
      list.onchange = () => Place.go({ [name]: list.selectedIndex || null });
      if (rows.some((row) => row.outcomes.trim())) part("narrowing").append(make("label", "", `${list.ariaLabel} `, list));
      return list;
    });
    const disputed = Object.assign(make("input", ""), { type: "checkbox", autocomplete: "off" });
    disputed.onchange = () => Place.go({ differ: disputed.checked ? 1 : null });
    if (rows.some((row) => row.isDisputed)) part("narrowing").append(make("label", "", disputed, " Different moves"));
    return { lists, disputed };
  }

  /** The engine that must have done well, and the one that must not have: from 1, or 0 for any. */
  function narrowedBy() {
    return ["right", "wrong"].map((name) => Place.number(name, 0, engines.length));
  }

  function narrow() {
    const [[right, wrong], differ] = [narrowedBy(), Place.number("differ", 0, 1)];
    if (narrowedAs === String([right, wrong, differ])) return;
    narrowedAs = String([right, wrong, differ]);
    [controls.lists[0].selectedIndex, controls.lists[1].selectedIndex] = [right, wrong];
    controls.disputed.checked = differ > 0;
    // An address that narrows the list is about the list.
    if ((right || wrong || differ) && part("narrowing").getBoundingClientRect().top > innerHeight) {
      requestAnimationFrame(() => part("narrowing").scrollIntoView());
    }
    listing.narrow(
      ({ outcomes, isDisputed }) =>
        (!right || outcomes[right - 1] === "+") && (!wrong || outcomes[wrong - 1] === "-") && (!differ || isDisputed),
    );
  }

  /**
   * The entry so many rows from the one that the address names.
   * @param {number} offset
   */
  function neighbour(offset) {
    const entries = order();
    const at = entries.indexOf(namedEntry());
    return at < 0 ? undefined : entries[at + offset];
  }

  async function open() {
    const row = byNumber.get(Number(Place.get(noun)));
    if (!row) return dialog.close();
    const named = namedEntry();
    if (named !== shownEntry || !dialog.open) {
      const batch = Math.floor(row.at / data.batch_size);
      if (unpacked.batch !== batch) unpacked = { batch, lines: unpack(data.batches[batch]) };
      const entry = JSON.parse((await unpacked.lines)[row.at % data.batch_size]);
      if (namedEntry() !== named) return;
      const [right, wrong] = narrowedBy();
      const inQuestion = [wrong || row.outcomes.indexOf("-") + 1, right || row.outcomes.indexOf("+") + 1].filter(Boolean);
      const heading = `${noun[0].toUpperCase()}${noun.slice(1)} ${row.number}`;
      view.show(heading, entry, inQuestion.length ? inQuestion : [1], Place.number("by", 0, engines.length));
      shownEntry = named;
      part("above").toggleAttribute("disabled", !neighbour(-1));
      part("below").toggleAttribute("disabled", !neighbour(1));
      if (!dialog.open) dialog.showModal();
    }
    view.follow();
  }

  for (const hint of document.querySelectorAll(".opens-above")) {
    const table = /** @type {Element} */ (hint.previousElementSibling);
    const listed = () => [...table.querySelectorAll("tr")].slice(1);
    Listing.elementsOf(table).forEach(link);
    const entries = () => [...new Set(listed().flatMap((row) => row.dataset.entry ?? []))];
    openOnClick(table, entries);
    if (Place.get("by") && entries().includes(namedEntry())) order = entries;
    hint.removeAttribute("hidden");
  }
  for (const [name, offset] of Object.entries({ above: -1, below: 1 })) {
    part(name).onclick = () => {
      const entry = neighbour(offset);
      if (entry) Place.adjust(placeOf(entry));
    };
  }
  const close = () => Place.go(NO_ENTRY);
  part("close").onclick = close;
  dialog.addEventListener("cancel", close);
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && close());
  const KEYS = new Map([
    ["ArrowLeft", "back"],
    ["ArrowRight", "forward"],
    ["Home", "start"],
    ["End", "end"],
    ["ArrowUp", "above"],
    ["ArrowDown", "below"],
    ["Escape", "close"],
  ]);
  addEventListener("keydown", (event) => {
    const button = KEYS.get(event.key);
    if (!button || !dialog.open || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    part(button).click();
  });
  Place.watch(narrow);
  Place.watch(open);
})();
