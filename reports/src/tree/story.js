// @ts-check
/* exported SearchStory */

/** A search's values and steps in words, for one side or for each side to move. */
class SearchStory {
  static #MOVES_NAMED = 5;
  #view;
  #side;

  /**
   * @param {TreeView} view
   * @param {number | null} side
   */
  constructor(view, side) {
    this.#view = view;
    this.#side = side;
  }

  /**
   * @param {number} count
   * @param {string} one
   */
  static counted(count, one, many = `${one}s`) {
    return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
  }

  /** @param {TreeNode["cut"][number]} cut */
  static cut({ by, moves }) {
    const named = moves.slice(0, SearchStory.#MOVES_NAMED).join(" ") + (moves.length > SearchStory.#MOVES_NAMED ? " …" : "");
    return `${SearchStory.counted(moves.length, "move")} cut by ${by}: ${named}`;
  }

  /** @param {NodeVisit} visit */
  mover({ node }) {
    return this.#view.sides[node.ply % 2];
  }

  /**
   * Whether its values are shown for the side that is not to move, which swaps alpha and beta.
   * @param {NodeVisit} visit
   */
  isSwapped({ node }) {
    return this.#side !== null && this.#side !== node.ply % 2;
  }

  /**
   * A value of a node's side to move as it is shown, with a mate counted from that node.
   * @param {NodeVisit} visit
   * @param {number} own
   */
  value(visit, own) {
    const value = this.isSwapped(visit) ? -own : own;
    if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
    if (Math.abs(value) < this.#view.win / 2) return String(value);
    const moves = Math.ceil((this.#view.win - Math.abs(value) - visit.node.ply) / 2);
    if (moves > 0) return `#${Math.sign(value) * moves}`;
    return value > 0 ? "won" : "lost";
  }

  /**
   * Alpha and beta as they are shown.
   * @param {NodeVisit} visit
   */
  window(visit, alpha = visit.alpha) {
    const ends = [alpha, visit.beta].map((end) => this.value(visit, end));
    return this.isSwapped(visit) ? ends.reverse() : ends;
  }

  /** @param {string} value As it is shown. */
  static #isOver(value) {
    return value === "won" || value === "lost";
  }

  /** @param {NodeVisit} visit */
  score(visit) {
    const value = this.value(visit, visit.score);
    if (visit.node.outcome && SearchStory.#isOver(value)) return visit.node.outcome;
    if (visit.node.ending === "mate_distance") return "no quicker";
    return ["≤ ", "", "≥ "][1 + (this.isSwapped(visit) ? -visit.doubt : visit.doubt)] + value;
  }

  /**
   * A heading, and sentences.
   * @param {NodeVisit} visit
   */
  entry(visit) {
    const { parent, node } = visit;
    const window = this.window(visit).join(" to ");
    if (!parent) {
      const isOpen = visit.alpha === -Infinity && visit.beta === Infinity;
      const depth = SearchStory.counted(node.depth, "ply", "plies");
      const meaning = isOpen ? ": no score is ruled out yet" : ". It is a guess, around the score of the depth before (an aspiration window)";
      return ["The search starts", `${this.mover(visit)} is to move, and looks ${depth} ahead.`, `The window, from alpha to beta, is ${window}${meaning}.`];
    }
    const again = node.repeat ? ` again, ${node.repeat}` : "";
    const action = { null_move: "passes", verification: "looks at the same position" }[node.via] ?? `tries ${node.name}${again}`;
    const beyond = parent.node.depth <= 0 && "Past the depth limit, only forcing moves are tried (quiescence).";
    return SearchStory.#said(`${this.mover(parent)} ${action}`, beyond, this.#meanwhile(visit, parent), node.purpose, this.#handing(visit, parent, window));
  }

  /**
   * A heading, and sentences.
   * @param {NodeVisit} visit
   */
  exit(visit) {
    const { parent, node } = visit;
    const whose = this.#side === null ? this.mover(visit) : this.#view.sides[this.#side];
    const name = { null_move: "The pass", verification: "The trial" }[node.via] ?? node.name;
    const result = `${this.score(visit)} for ${whose}`;
    const returned = node.ending === "mate_distance" ? `${name} cannot lead to a quicker win` : `${name} returns ${result}`;
    const heading = node.outcome ? `${name} ends the game: ${node.outcome}` : parent ? returned : `The search ends with ${result}`;
    const namesAnEnd = this.isSwapped(visit) && /(?<!-)\b(alpha|beta)\b(?!-)/.test(node.reason);
    const swap = namesAnEnd && `(That is said from ${this.mover(visit)}'s side, where alpha and beta change places.)`;
    const cuts = node.cut.flatMap((cut) => [SearchStory.cut(cut).replace(/[^…]$/, "$&."), this.#view.techniques[cut.by]]);
    const folded = node.folded > 0 && `${SearchStory.counted(node.folded, "search", "searches")} from here had no room on this page.`;
    return SearchStory.#said(heading, node.reason, swap, ...cuts, folded, parent && this.#effect(visit, parent));
  }

  /** @param {...(string | false | undefined)} sentences */
  static #said(...sentences) {
    return sentences.flatMap((sentence) => sentence || []);
  }

  /**
   * The end of the window that a node's side to move pushes, the other end, and which way it pushes.
   * @param {NodeVisit} visit
   */
  #ends(visit) {
    return this.isSwapped(visit) ? ["beta", "alpha", "falls"] : ["alpha", "beta", "rises"];
  }

  /**
   * What happened at the parent that no step shows.
   * @param {NodeVisit} visit
   * @param {NodeVisit} parent
   */
  #meanwhile({ gap, above, node }, parent) {
    const [own, , pushes] = this.#ends(parent);
    const change = above.before > above.earlier && `${own} ${pushes} to ${this.value(parent, above.before)}`;
    if (gap > 0) return `After ${SearchStory.counted(gap, "folded move")}, ${change || "the window is the same"}.`;
    const standsPat = parent.node.depth <= 0 && node.number === 1;
    return change && (standsPat ? `${this.mover(parent)} could also stop here (stand pat), so first ${change}.` : `First ${change}.`);
  }

  /**
   * @param {NodeVisit} visit
   * @param {NodeVisit} parent
   * @param {string} window
   */
  #handing(visit, parent, window) {
    if (visit.beta < 0 && SearchStory.#isOver(this.value(visit, visit.beta))) {
      return `${this.#view.sides[1 - (visit.node.ply % 2)]} already has a win at least this quick in another line, so no score here can matter.`;
    }
    if (visit.alpha > 0 && SearchStory.#isOver(this.value(visit, visit.alpha))) {
      return `${this.mover(visit)} already has a quicker win in another line, so no score here can matter.`;
    }
    if (!visit.isTried) return `Its window is ${window}.`;
    if (visit.alpha > -parent.beta) return `It gets a null window, ${window}, which only asks whether the move is the best so far.`;
    if (this.#side !== null) return `The window is handed down: ${window}.`;
    return `Scores are now for ${this.mover(visit)}, so the window is negated and its ends swap: ${window}.`;
  }

  /**
   * What a node's score does to its parent's window.
   * @param {NodeVisit} visit
   * @param {NodeVisit} parent
   */
  #effect(visit, parent) {
    if (!visit.isTried) return "It was only a trial, so the window above stays.";
    const [own, other, pushes] = this.#ends(parent);
    const [value, before, beta] = [-visit.score, visit.above.before, parent.beta].map((it) => this.value(parent, it));
    const worth = `One ply up, the move counts as ${value}${this.#side === null ? ` for ${this.mover(parent)}` : ""}`;
    if (visit.node.superseded) return `${worth}. It will be searched again, so ${own} waits.`;
    if (!parent.narrows) return `${worth}. This search does not narrow its window there.`;
    if (visit.above.after === visit.above.before) return `${worth}, which is not ${own === "alpha" ? "above" : "below"} ${own}, ${before}.`;
    const closes = visit.above.after >= parent.beta ? ` That reaches ${other}, ${beta}: the window is closed.` : "";
    return `${worth}, so ${own} ${pushes} there from ${before} to ${value}.${closes}`;
  }
}
