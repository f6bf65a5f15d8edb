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
  const NO_LINE = { engine: null, depth: null, move: null };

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

  /** The numbers that ↑ and ↓ go through: those of the table that was clicked. */
  let order = () => listing.shown.map((row) => row.number);
  let [narrowedAs, shownNumber, unpacked] = ["", 0, { batch: -1, lines: Promise.resolve([""]) }];

  /**
   * Makes a row open the entry whose number is in its first cell.
   * @param {HTMLTableRowElement} row
   */
  function link(row) {
    const [cell] = row.cells;
    const number = Number(cell.dataset.value ?? cell.textContent);
    if (!byNumber.has(number)) return row;
    const anchor = Object.assign(make("a", "", ...cell.childNodes), { href: `#${noun}=${number}` });
    anchor.ariaLabel = `Open ${noun} ${number}`;
    cell.append(anchor);
    row.classList.add("opens");
    row.dataset.number = String(number);
    return row;
  }

  /**
   * @param {Element} table
   * @param {() => number[]} numbers
   */
  function openOnClick(table, numbers) {
    table.addEventListener("click", (event) => {
      const { target, ctrlKey, metaKey, shiftKey } = /** @type {MouseEvent & {target: Element}} */ (event);
      const row = target.closest("tr");
      const isSelecting = !target.closest("a") && getSelection()?.type === "Range";
      if (!row?.dataset.number || ctrlKey || metaKey || shiftKey || isSelecting) return;
      event.preventDefault();
      order = numbers;
      row.querySelector("a")?.focus();
      Place.go({ [noun]: row.dataset.number, ...NO_LINE });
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
    openOnClick(table, () => listing.shown.map((row) => row.number));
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
    const numbers = order();
    const at = numbers.indexOf(Number(Place.get(noun)));
    return at < 0 ? undefined : numbers[at + offset];
  }

  async function open() {
    const row = byNumber.get(Number(Place.get(noun)));
    if (!row) return dialog.close();
    if (row.number !== shownNumber || !dialog.open) {
      const batch = Math.floor(row.at / data.batch_size);
      if (unpacked.batch !== batch) unpacked = { batch, lines: unpack(data.batches[batch]) };
      const entry = JSON.parse((await unpacked.lines)[row.at % data.batch_size]);
      if (Number(Place.get(noun)) !== row.number) return;
      const [right, wrong] = narrowedBy();
      const inQuestion = [wrong || row.outcomes.indexOf("-") + 1, right || row.outcomes.indexOf("+") + 1].filter(Boolean);
      view.show(`${noun[0].toUpperCase()}${noun.slice(1)} ${row.number}`, entry, inQuestion.length ? inQuestion : [1]);
      shownNumber = row.number;
      part("above").toggleAttribute("disabled", !neighbour(-1));
      part("below").toggleAttribute("disabled", !neighbour(1));
      if (!dialog.open) dialog.showModal();
    }
    view.follow();
  }

  for (const hint of document.querySelectorAll(".opens-above")) {
    const table = /** @type {Element} */ (hint.previousElementSibling);
    const listed = () => [...table.querySelectorAll("tr")].slice(1);
    listed().forEach(link);
    openOnClick(table, () => [...new Set(listed().map((row) => Number(row.dataset.number)))].filter(Boolean));
    hint.removeAttribute("hidden");
  }
  for (const [name, offset] of Object.entries({ above: -1, below: 1 })) {
    part(name).onclick = () => {
      const number = neighbour(offset);
      if (number) Place.adjust({ [noun]: number, ...NO_LINE });
    };
  }
  const close = () => Place.go({ [noun]: null, ...NO_LINE });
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
