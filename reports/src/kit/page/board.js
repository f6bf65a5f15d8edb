// @ts-check
/* global Elements */
/* exported Board */

/**
 * @typedef {object} BoardView What to show besides the position. Moves are spelt as in result files.
 * @property {string | null} [last] The move that led here.
 * @property {{move: string, color: string}[]} [marks] Moves to point out: arrows, or rings in Connect6.
 * @property {boolean} [flipped] Whether Black is at the bottom of a board of squares.
 */

/** A board of any game, drawn as SVG as wide as the element that holds it. */
class Board {
  /** The side of a square. The outlines of the pieces have the same scale. */
  static #UNIT = 1000;
  static #INK = "#1c232b";
  /** @type {Record<string, string>} */
  static #PIECES = JSON.parse(document.getElementById("board-pieces")?.textContent ?? "{}");

  #svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  #size;
  #draw;
  #flipped = false;

  /**
   * @param {Element} holder
   * @param {string} name Its name, as in `--game`.
   */
  constructor(holder, name) {
    const game = new Map([
      ["chess", { size: 8, draw: this.#drawChess }],
      ["connect6", { size: 19, draw: this.#drawConnect6 }],
      ["checkers", { size: 8, draw: this.#drawCheckers }],
    ]).get(name);
    if (!game) throw new Error(`there is no board for ${name}`);
    this.#size = game.size;
    this.#draw = game.draw;
    const margin = Board.#UNIT * this.#size * 0.05;
    const side = Board.#UNIT * this.#size + margin;
    this.#svg.setAttribute("viewBox", `${-margin} 0 ${side} ${side}`);
    this.#svg.setAttribute("class", "board");
    this.#svg.setAttribute("role", "img");
    this.#svg.style.cssText = "display: block; width: 100%; user-select: none";
    holder.append(this.#svg);
  }

  /** Whether it has two ends. A board of stones has none. */
  get canFlip() {
    return this.#draw !== this.#drawConnect6;
  }

  /**
   * @param {string} position A FEN, or Connect6's turns with spaces between them, where `pass` is a turn too.
   * @param {BoardView} [view]
   */
  show(position, { last = null, marks = [], flipped = false } = {}) {
    this.#flipped = flipped;
    this.#svg.replaceChildren();
    this.#svg.setAttribute("aria-label", position);
    this.#draw(position, { last, marks, flipped });
  }

  /**
   * @param {string} fen
   * @param {Required<BoardView>} view
   */
  #drawChess(fen, { last, marks }) {
    this.#drawCoordinates();
    this.#drawSquares(Board.#points(last));
    this.#drawPieces(fen);
    for (const { move, color } of marks) this.#drawArrow(Board.#points(move), color);
  }

  /**
   * @param {string} turns
   * @param {Required<BoardView>} view
   */
  #drawConnect6(turns, { last, marks }) {
    this.#flipped = false;
    this.#drawCoordinates();
    this.#drawGrid();
    this.#drawStones(turns, Board.#points(last));
    marks.forEach(({ move, color }, order) => this.#drawRings(Board.#points(move), color, order));
  }

  /**
   * @param {string} fen
   * @param {Required<BoardView>} view
   */
  #drawCheckers(fen, { last, marks }) {
    // The dark squares are numbered from the top left.
    const point = (/** @type {number} */ at) => [2 * (at % 4) + 1 - ((at >> 2) % 2), 7 - (at >> 2)];
    const points = (/** @type {string | null} */ text) => (text?.match(/\d+/g) ?? []).map((it) => point(+it - 1));
    this.#drawSquares(points(last));
    for (let at = 0; at < 32; at++) {
      const [x, y] = this.#center(point(at));
      this.#add("text", { x: x - 480, y: y - 300, "font-size": 210, fill: Board.#INK }).textContent = String(at + 1);
    }
    for (const list of fen.split(":").slice(1)) {
      const [fill, crown] = list[0] === "W" ? ["#fff", Board.#INK] : [Board.#INK, "#fff"];
      for (const piece of list.match(/K?\d+/g) ?? []) {
        const [at] = points(piece);
        this.#drawDisc(at, 330, { fill, stroke: Board.#INK, "stroke-width": 35, "data-piece": list[0] + piece });
        const d = `M${this.#center(at).join(" ")}m-160 130l-40 -250l115 100l85 -150l85 150l115 -100l-40 250z`;
        if (piece[0] === "K") this.#add("path", { d, fill: crown });
      }
    }
    for (const { move, color } of marks) {
      points(move).forEach((_, jump, path) => this.#drawArrow(path.slice(jump, jump + 2), color));
    }
  }

  /**
   * The columns and rows, from 0, that a move names.
   * @param {string | null} move
   */
  static #points(move) {
    return [...(move ?? "").matchAll(/([a-s])(\d+)/g)].map((found) => [found[1].charCodeAt(0) - 97, +found[2] - 1]);
  }

  /** @param {number[]} point */
  #center([column, row]) {
    const [across, up] = [column, row].map((at) => (this.#flipped ? this.#size - 1 - at : at) + 0.5);
    return [across * Board.#UNIT, (this.#size - up) * Board.#UNIT];
  }

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   */
  #add(tag, attributes) {
    return this.#svg.appendChild(Elements.shape(tag, attributes));
  }

  #drawCoordinates() {
    const side = Board.#UNIT * this.#size;
    const look = { "font-size": side * 0.03, fill: "#5c6672", "text-anchor": "middle", "dominant-baseline": "central" };
    for (let at = 0; at < this.#size; at++) {
      const [x, y] = this.#center([at, at]);
      this.#add("text", { x, y: side * 1.025, ...look }).textContent = String.fromCharCode(97 + at);
      this.#add("text", { x: side * -0.025, y, ...look }).textContent = String(at + 1);
    }
  }

  /** @param {number[][]} lit */
  #drawSquares(lit) {
    const side = Board.#UNIT;
    for (let at = 0; at < 64; at++) {
      const [column, row] = [at % 8, at >> 3];
      const [x, y] = this.#center([column, row]).map((middle) => middle - side / 2);
      const isLit = lit.some((point) => point[0] === column && point[1] === row);
      const fill = (isLit ? ["#d9bf5c", "#f2e194"] : ["#b99b76", "#eee0c6"])[(column + row) % 2];
      this.#add("rect", { x, y, width: side, height: side, fill, "shape-rendering": "crispEdges" });
    }
  }

  /** @param {string} fen */
  #drawPieces(fen) {
    const squares = fen.split(" ")[0].replaceAll("/", "").replace(/\d/g, (gap) => ".".repeat(+gap));
    [...squares].forEach((piece, at) => {
      const outline = Board.#PIECES[piece];
      if (!outline) return;
      const [x, y] = this.#center([at % 8, 7 - (at >> 3)]).map((middle) => middle - Board.#UNIT / 2);
      const transform = `translate(${x} ${y})`;
      // A font's piece has holes. Each contour filled alone makes a white backing for them.
      for (const d of outline.split(/(?=M)/)) this.#add("path", { d, transform, fill: "#fff" });
      this.#add("path", { d: outline, transform, fill: Board.#INK, "data-piece": piece });
    });
  }

  /**
   * @param {number[][]} ends
   * @param {string} fill
   */
  #drawArrow(ends, fill) {
    if (ends.length < 2) return;
    const [[x, y], [toX, toY]] = ends.map((point) => this.#center(point));
    const tip = Math.hypot(toX - x, toY - y) - 60;
    const neck = tip - 380;
    const d = `M250 -75H${neck}V-220L${tip} 0L${neck} 220V75H250Z`;
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
    this.#add("path", { d, transform, fill, opacity: 0.82, class: "mark" });
  }

  #drawGrid() {
    const side = Board.#UNIT * this.#size;
    const [near, far] = [Board.#UNIT / 2, side - Board.#UNIT / 2];
    this.#add("rect", { width: side, height: side, fill: "#eedcb3" });
    let d = "";
    for (let at = near; at <= far; at += Board.#UNIT) d += `M${near} ${at}H${far}M${at} ${near}V${far}`;
    this.#add("path", { d, stroke: "#a08a5c", "stroke-width": 40 });
    for (const column of [3, 9, 15]) {
      for (const row of [3, 9, 15]) this.#drawDisc([column, row], 110, { fill: "#a08a5c" });
    }
  }

  /**
   * @param {string} turns
   * @param {number[][]} newest
   */
  #drawStones(turns, newest) {
    turns.trim().split(/\s+/).forEach((turn, number) => {
      const [side, fill] = number % 2 ? ["white", "#fff"] : ["black", Board.#INK];
      const look = { fill, stroke: Board.#INK, "stroke-width": 45, "data-piece": side };
      for (const point of Board.#points(turn)) this.#drawDisc(point, 450, look);
    });
    for (const point of newest) this.#drawDisc(point, 170, { fill: "#d55e00" });
  }

  /**
   * @param {number[][]} points
   * @param {string} stroke
   * @param {number} order Later rings are smaller, so that two on one point both show.
   */
  #drawRings(points, stroke, order) {
    const look = { fill: "none", stroke, "stroke-width": 130, class: "mark" };
    for (const point of points) this.#drawDisc(point, Math.max(420 - 130 * order, 65), look);
  }

  /**
   * @param {number[]} point
   * @param {number} r
   * @param {Record<string, string | number>} look
   */
  #drawDisc(point, r, look) {
    const [cx, cy] = this.#center(point);
    this.#add("circle", { cx, cy, r, ...look });
  }
}
