// @ts-check
/* exported SearchSteps */

/**
 * @typedef {object} TreeNode As in `tree.json`.
 * @property {string} via
 * @property {string | null} move
 * @property {string} name
 * @property {number | null} number
 * @property {number} reduction
 * @property {string | null} repeat
 * @property {boolean} superseded
 * @property {string} position
 * @property {number} ply
 * @property {number} depth
 * @property {string} expected
 * @property {"PV" | "Cut" | "All"} type
 * @property {string} ending
 * @property {string} [technique]
 * @property {string} [purpose]
 * @property {string} [outcome]
 * @property {string} reason
 * @property {boolean} principal
 * @property {number} searched
 * @property {number[]} children
 * @property {number | null} best
 * @property {number} folded
 * @property {{by: string, moves: string[]}[]} cut
 *
 * @typedef {object} TreeView
 * @property {string[]} sides The one that moves at the root, and the other.
 * @property {number | null} scoresFor One of them, or null for the side to move.
 * @property {number} win A win `n` plies below the root is this less `n`.
 * @property {{alpha: number | null, beta: number | null, score: number, doubt: number}[]} values For each side to move.
 * @property {Record<string, string | undefined>} techniques What those that skip moves do.
 *
 * @typedef {object} NodeVisit What the search does at a node. Values are for its side to move.
 * @property {TreeNode} node
 * @property {number} id
 * @property {NodeVisit | undefined} parent
 * @property {boolean} isTried Whether it is one of its parent's real moves, and not a trial.
 * @property {number} alpha As it is entered.
 * @property {number} beta
 * @property {number} score
 * @property {number} doubt 1 if the true score may be higher, and -1 if it may be lower.
 * @property {boolean} narrows Whether its moves raise alpha, as in minimax they do not.
 * @property {number} lastAlpha As it returns.
 * @property {number} gap How many of its parent's moves are folded just before it.
 * @property {{earlier: number, before: number, after: number}} above Its parent's alpha: when last seen, and around it.
 * @property {number} entry The step that enters it.
 * @property {number} exit The step that leaves it.
 */

/** A search as steps into and out of its nodes, with alpha at each. */
class SearchSteps {
  /** @type {NodeVisit[]} For each node. */
  visits;
  /** @type {NodeVisit[]} For each step. */
  order = [];

  /**
   * @param {TreeNode[]} nodes
   * @param {TreeView["values"]} values
   */
  constructor(nodes, values) {
    const laterMoves = (/** @type {TreeNode} */ node) => node.children.filter((id) => (nodes[id].number ?? 0) > 1);
    const isMinimax = (/** @type {number[]} */ later) => later.length > 0 && later.every((id) => values[id].beta === null);
    const usually = !isMinimax(nodes.filter((node) => node.depth > 0).flatMap(laterMoves));
    this.visits = nodes.map((node, id) => {
      const { alpha, beta, score, doubt } = values[id];
      const later = laterMoves(node);
      return {
        ...{ node, id, score, doubt, alpha: alpha ?? -Infinity, beta: beta ?? Infinity },
        isTried: node.number !== null,
        narrows: later.length > 0 ? !isMinimax(later) : usually || node.depth <= 0,
        ...{ parent: undefined, lastAlpha: 0, gap: 0, above: { earlier: 0, before: 0, after: 0 }, entry: 0, exit: 0 },
      };
    });
    this.#walk(this.visits[0]);
  }

  /** @param {NodeVisit} visit */
  #walk(visit) {
    visit.entry = this.order.push(visit) - 1;
    let [alpha, number] = [visit.alpha, 0];
    for (const child of visit.node.children.map((id) => this.visits[id])) {
      // A move's window shows the alpha that the engine really had, after standing pat or moves that are folded.
      const before = child.isTried ? -child.beta : alpha;
      const counts = child.isTried && visit.narrows && !child.node.superseded;
      child.above = { earlier: alpha, before, after: counts ? Math.max(before, -child.score) : before };
      child.gap = Math.max((child.node.number ?? 0) - number - 1, 0);
      child.parent = visit;
      this.#walk(child);
      [alpha, number] = [child.above.after, child.node.number ?? number];
    }
    const hasSearched = visit.node.searched > 1 && ["cutoff", "exhausted"].includes(visit.node.ending);
    visit.lastAlpha = hasSearched && visit.narrows ? Math.max(alpha, visit.score) : alpha;
    visit.exit = this.order.push(visit) - 1;
  }

  /**
   * The nodes that are open at a step, from the root, each with its alpha then and at the step before.
   * @param {number} step
   */
  open(step) {
    const visit = this.order[step];
    const isExit = step === visit.exit;
    const own = isExit ? visit.lastAlpha : visit.alpha;
    const frames = [{ visit, alpha: own, was: own }];
    for (let child = visit; child.parent; child = child.parent) {
      const { earlier, before, after } = child.above;
      const [was, alpha] = child !== visit ? [before, before] : isExit ? [before, after] : [earlier, before];
      frames.unshift({ visit: child.parent, alpha, was });
    }
    return frames;
  }

  /**
   * The nearest step in a direction that `isWanted`.
   * @param {number} from
   * @param {number} direction
   * @param {(visit: NodeVisit, isExit: boolean) => boolean} isWanted
   */
  find(from, direction, isWanted) {
    for (let step = from + direction; this.order[step]; step += direction) {
      if (isWanted(this.order[step], step === this.order[step].exit)) return step;
    }
    return undefined;
  }
}
