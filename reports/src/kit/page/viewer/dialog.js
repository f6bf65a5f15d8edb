// @ts-check
/* global Board, Elements, Place */
/* exported BoardDialog */

/**
 * @typedef {{text: string, name: string}} NamedMove
 * @typedef {{parent?: number, label?: string, played?: NamedMove, position: string}} LineNode
 *
 * @typedef {object} EntrySearch
 * @property {NamedMove | null} chosen
 * @property {boolean | null} is_right
 * @property {string} numbers
 * @property {string[]} remarks
 * @property {{depth: number | null, score: string | null, nodes: number | null, end: number, rest?: string}[]} depths
 *
 * @typedef {object} Entry A position, which has `searches`, or a game, which has `thoughts`.
 * @property {string} title
 * @property {[string, string][]} facts
 * @property {LineNode[]} nodes
 * @property {NamedMove[]} [expected]
 * @property {NamedMove[]} [avoid]
 * @property {(EntrySearch | null)[]} [searches]
 * @property {EntrySearch | null} [reference] In the address it is engine 0.
 * @property {[words: string, lead: number | null][]} [thoughts]
 * @property {string} [note]
 *
 * @typedef {object} EntryLine
 * @property {Record<string, number>} place What chooses it in the address.
 * @property {number[]} path Its nodes, from the root.
 * @property {HTMLElement} holder
 */

/** One position or game on a board, with its lines. The address says which line, and which move of it. */
class BoardDialog {
  static #BLUE = "#0072b2";
  /** @type {Record<string, [words: string, color: string]>} */
  static #MARKS = {
    expected: ["expected", "#009e73"],
    reference: ["the reference plays", "#009e73"],
    played: ["played", BoardDialog.#BLUE],
    wrong: ["played", "#d55e00"],
    avoid: ["to avoid", "#cc79a7"],
  };
  /** With more engines than this, only the one in question starts unfolded. */
  static #FEW = 3;

  #board;
  #engines;
  #notation;
  #flipped = false;
  /** @type {Entry} */
  #entry = { title: "", facts: [], nodes: [] };
  /** @type {[kind: string, move: NamedMove][]} */
  #marks = [];
  /** @type {EntryLine[]} */
  #lines = [];
  /** @type {EntryLine | undefined} */
  #line;
  #move = 0;
  /** The engine whose line is followed until another is chosen, from 1. */
  #engine = 1;

  /**
   * @param {{name: string, notation: string}} game
   * @param {string[]} engines
   */
  constructor(game, engines) {
    const part = BoardDialog.part;
    this.#board = new Board(part("board"), game.name);
    this.#engines = ["the reference", ...engines];
    this.#notation = game.notation;
    part("start").onclick = () => this.#step(this.#line, 0);
    part("back").onclick = () => this.#step(this.#line, this.#move - 1);
    part("forward").onclick = () => this.#step(this.#line, this.#move + 1);
    part("end").onclick = () => this.#step(this.#line, Infinity);
    part("copy").onclick = () => this.#copy();
    part("flip").hidden = !this.#board.canFlip;
    part("flip").onclick = () => {
      this.#flipped = !this.#flipped;
      this.follow();
    };
  }

  /** @param {string} name */
  static part(name) {
    return /** @type {HTMLElement} */ (document.getElementById(`viewer-${name}`));
  }

  /**
   * The class of a text that starts with a tick or a cross.
   * @param {string} text
   */
  static tint(text) {
    return { "✓ ": "right", "✗ ": "wrong" }[text.slice(0, 2)] ?? "";
  }

  /**
   * A move after its number, with a space between them where the move starts with a digit too.
   * @param {string} label
   * @param {NamedMove} played
   */
  static #numbered(label, { name }) {
    return label && /^\d/.test(name) ? `${label} ${name}` : label + name;
  }

  /**
   * @param {string} heading
   * @param {Entry} entry
   * @param {number[]} engines The engines in question, from 1.
   * @param {number} only The one engine whose move is asked about, or 0.
   */
  show(heading, entry, engines, only) {
    const { part } = BoardDialog;
    [this.#entry, this.#lines, this.#engine] = [entry, [], only || engines[0]];
    this.#marks = BoardDialog.#marksOf(entry, only);
    part("title").textContent = entry.title ? `${heading}: ${entry.title}` : heading;
    part("facts").replaceChildren(...Elements.facts(entry.facts));
    const { searches = [], reference } = entry;
    const isOpen = (/** @type {number} */ engine) =>
      only ? engine === only : engines.includes(engine) || searches.length <= BoardDialog.#FEW;
    const folds = searches.map((search, at) => this.#search(search, at + 1, isOpen(at + 1)));
    part("lines").replaceChildren(...(reference ? [this.#search(reference, 0, true)] : []), ...folds, ...this.#game());
    const scores = "A score is for the side that moves, and #3 is a win in 3 moves. The arrow keys step along a line.";
    part("note").textContent = entry.note ?? (this.#lines.length > 0 ? scores : "");
    part("left").hidden = part("position").hidden = entry.nodes.length === 0;
    part("right").scrollTop = 0;
  }

  /**
   * The moves to mark at the root. Each has only the first mark that fits it.
   * @param {Entry} entry
   * @param {number} only
   */
  static #marksOf({ expected = [], avoid = [], searches = [], reference }, only) {
    /** @type {[kind: string, move: NamedMove | null | undefined][]} */
    const marks = [];
    for (const move of expected) marks.push(["expected", move]);
    marks.push(["reference", reference?.chosen]);
    for (const search of only ? [searches[only - 1]] : searches) {
      marks.push([search?.is_right === false ? "wrong" : "played", search?.chosen]);
    }
    for (const move of avoid) marks.push(["avoid", move]);
    const first = marks.filter(([, move], at) => move && marks.findIndex(([, other]) => other?.text === move.text) === at);
    return /** @type {[string, NamedMove][]} */ (first);
  }

  /** Shows the move that the address names. */
  follow() {
    const { part } = BoardDialog;
    const { nodes } = this.#entry;
    if (nodes.length === 0) return;
    const engine = Place.number("engine", 0, this.#engines.length - 1, this.#engine);
    const ofEngine = this.#lines.filter(({ place }) => (place.engine ?? engine) === engine);
    const named = ofEngine.find(({ place }) => String(place.depth) === Place.get("depth"));
    const line = (this.#line = named ?? ofEngine.at(-1));
    const path = line?.path ?? [0];
    const move = (this.#move = Place.number("move", 0, path.length - 1));
    const [node, next] = [nodes[path[move]], nodes[path[move + 1]]?.played?.text];

    const shown = move === 0 ? this.#marks.map(([kind, { text }]) => ({ move: text, color: BoardDialog.#MARKS[kind][1] })) : [];
    if (move > 0 && next && !this.#entry.thoughts) shown.push({ move: next, color: BoardDialog.#BLUE });
    this.#board.show(node.position, { last: node.played?.text, marks: shown, flipped: this.#flipped });
    part("position").textContent = node.position;
    part("copy").textContent = `Copy ${this.#notation}`;
    part("caption").replaceChildren(...this.#caption(node));
    for (const name of ["start", "back"]) part(name).toggleAttribute("disabled", move === 0);
    for (const name of ["forward", "end"]) part(name).toggleAttribute("disabled", !next);
    part("leads")?.querySelector(".cursor")?.setAttribute("x", String(move - 1));
    this.#highlight();
  }

  #highlight() {
    for (const marked of BoardDialog.part("lines").querySelectorAll("[aria-current]")) marked.ariaCurrent = null;
    if (!this.#line) return;
    const { holder } = this.#line;
    const button = holder.querySelectorAll("button")[this.#move - 1];
    holder.ariaCurrent = "true";
    if (!button) return;
    button.ariaCurrent = "true";
    holder.closest("details")?.setAttribute("open", "");
    button.scrollIntoView({ block: "nearest" });
  }

  /** @param {LineNode} node */
  #caption({ label = "", played }) {
    const { make } = Elements;
    const { thoughts } = this.#entry;
    if (played && this.#line) {
      const { engine, depth } = this.#line.place;
      const about = thoughts?.[this.#move - 1][0] ?? `in the line of ${this.#engines[engine]}${depth ? ` at depth ${depth}` : ""}`;
      return [make("b", "", BoardDialog.#numbered(label, played)), ` ${about}`];
    }
    return Object.entries(BoardDialog.#MARKS).flatMap(([kind, [words, color]]) => {
      const names = this.#marks.filter((mark) => mark[0] === kind).map(([, { name }]) => name);
      const swatch = make("i", "");
      swatch.style.background = color;
      return names.length > 0 ? [make("span", "", swatch, `${words} ${names.join(", ")}`)] : [];
    });
  }

  /**
   * @param {EntryLine | undefined} line
   * @param {number} move
   */
  #step(line, move) {
    if (line) Place.adjust({ ...line.place, move: Math.max(0, Math.min(move, line.path.length - 1)) });
  }

  /**
   * Fills `holder` with a button for each move up to the node `end`.
   * @param {HTMLElement} holder
   * @param {number} end
   * @param {EntryLine["place"]} place
   * @param {HTMLElement} [row] What is lit while the line is followed.
   */
  #addLine(holder, end, place, row = holder) {
    const { nodes } = this.#entry;
    const line = { place, path: [end], holder: row };
    while (line.path[0] > 0) line.path.unshift(nodes[line.path[0]].parent ?? 0);
    line.path.slice(1).forEach((at, before) => {
      const { label = "", played = { text: "", name: "" } } = nodes[at];
      const text = BoardDialog.#numbered(before > 0 && label.endsWith("..") ? "" : label, played);
      const button = Elements.make("button", "move", text);
      // One stop a line is enough for Tab, since the arrow keys go on from there.
      button.tabIndex = before > 0 ? -1 : 0;
      button.onclick = () => this.#step(line, before + 1);
      holder.append(button, " ");
    });
    if (end > 0) this.#lines.push(line);
    return line;
  }

  /**
   * @param {EntrySearch | null} search
   * @param {number} engine
   * @param {boolean} isOpen
   */
  #search(search, engine, isOpen) {
    const [{ make }, { tint }] = [Elements, BoardDialog];
    const { is_right: isRight = null, numbers = "", remarks = [], depths = [] } = search ?? {};
    const move = search ? search.chosen?.name : "not searched";
    const chosen = isRight === null ? (move ?? "") : `${isRight ? "✓" : "✗"} ${move ?? "no move"}`;
    const name = make("b", "", this.#engines[engine]);
    const summary = make("summary", "", name, " ", make("span", tint(chosen), chosen), " ", make("span", "note", numbers));
    const details = make("details", "", summary, ...remarks.map((remark) => make("p", "note", remark)));
    details.open = isOpen;
    const rows = depths.map(({ depth, score, nodes, end, rest }) => {
      const cells = [depth, score, nodes].map((cell) => cell?.toLocaleString("en") ?? "–");
      const moves = make("td", "");
      const row = make("tr", "", ...cells.map((cell) => make("td", "number", cell)), moves);
      this.#addLine(moves, end, { engine, depth: depth ?? 0 }, row);
      if (rest) moves.append(make("span", "wrong", `(cannot be played: ${rest})`));
      return row;
    });
    const header = ["depth", "score", "nodes"].map((text) => make("th", "number", text));
    if (rows.length > 0) details.append(make("table", "", make("tr", "", ...header, make("th", "", "line")), ...rows));
    return details;
  }

  /** A game's scores as bars, and its moves. */
  #game() {
    const { thoughts = [] } = this.#entry;
    if (thoughts.length === 0) return [];
    const moves = Object.assign(Elements.make("p", ""), { id: "viewer-moves" });
    const line = this.#addLine(moves, thoughts.length, {});
    const { shape } = Elements;
    const viewBox = `0 -100 ${thoughts.length} 200`;
    const graph = shape("svg", { id: "viewer-leads", viewBox, preserveAspectRatio: "none", "aria-hidden": "true" });
    graph.append(shape("rect", { y: -1, width: thoughts.length, height: 2 }));
    thoughts.forEach(([, lead], x) => {
      if (lead) graph.append(shape("rect", { x, y: Math.min(-lead, 0), width: 0.9, height: Math.abs(lead) }));
    });
    graph.append(shape("rect", { class: "cursor", y: -100, width: 0.9, height: 200 }));
    graph.addEventListener("click", ({ clientX }) => {
      const { left, width } = graph.getBoundingClientRect();
      this.#step(line, Math.ceil(((clientX - left) / width) * thoughts.length));
    });
    const about = "The mover's score at each move: up if White leads, and down if Black does.";
    return [graph, Elements.make("div", "note", about), moves];
  }

  async #copy() {
    const [position, button] = ["position", "copy"].map(BoardDialog.part);
    try {
      await navigator.clipboard.writeText(position.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      // A page that came over plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(position);
      button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    }
  }
}
