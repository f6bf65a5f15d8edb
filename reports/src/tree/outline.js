// @ts-check
/* global Elements, SearchStory, Stepper */
/* exported TreeOutline */

/** The search tree as nested rows in the order searched. A row is made when its parent is first opened. */
class TreeOutline {
  /** @type {Record<string, string | undefined>} */
  static #ENDINGS = { reverse_futility: "reverse futility cut", table: "table cut" };
  #list;
  #visits;
  #story;
  #choose;
  /** @type {Map<NodeVisit, HTMLElement>} */
  #items = new Map();
  /** @type {Set<NodeVisit>} Those that stepping opened, and closes again. */
  #passing = new Set();
  #current;
  #step = 0;

  /**
   * @param {HTMLElement} list
   * @param {NodeVisit[]} visits
   * @param {SearchStory} story
   * @param {(visit: NodeVisit) => void} choose
   */
  constructor(list, visits, story, choose) {
    this.#list = list;
    this.#visits = visits;
    this.#story = story;
    this.#choose = choose;
    this.#current = visits[0];
    list.append(this.#makeItem(visits[0]));
    this.#setOpen(visits[0], true);
    list.addEventListener("click", ({ target }) => this.#click(/** @type {Element} */ (target)));
    list.addEventListener("keydown", ({ key }) => key === "Enter" && this.#toggle(this.#current));
  }

  /**
   * @param {NodeVisit} visit
   * @param {number} step
   * @param {SearchStory} story
   */
  show(visit, step, story) {
    const hadFocus = this.#list.contains(document.activeElement);
    const path = [];
    for (let above = visit.parent; above; above = above.parent) path.unshift(above);
    for (const other of this.#passing) {
      if (other !== visit && !path.includes(other)) this.#setOpen(other, false);
    }
    // A reader who is working in the outline decides what is open.
    const showsCuts = !hadFocus && step === visit.exit && visit.node.cut.length > 0;
    for (const above of showsCuts ? [...path, visit] : path) {
      if (this.#isOpen(above)) continue;
      this.#setOpen(above, true);
      this.#passing.add(above);
    }
    const isRetold = story !== this.#story;
    Object.assign(this.#item(this.#current), { ariaSelected: null, tabIndex: -1 });
    this.#current = visit;
    this.#step = step;
    this.#story = story;
    Object.assign(this.#item(visit), { ariaSelected: "true", tabIndex: 0 });
    for (const [other, item] of this.#items) {
      item.classList.toggle("ahead", other.entry > step);
      if (isRetold) item.firstElementChild?.replaceWith(this.#makeRow(other));
    }
    if (hadFocus) this.#item(visit).focus({ preventScroll: true });
    this.#reveal(visit);
  }

  /**
   * What an arrow key does in any outline.
   * @param {string} key
   */
  press(key) {
    const visit = this.#current;
    const item = this.#item(visit);
    item.focus({ preventScroll: true });
    this.#passing.clear();
    const isOpen = this.#isOpen(visit);
    const shown = [...this.#items].filter(([, it]) => it.offsetParent).map(([it]) => it).sort((a, b) => a.entry - b.entry);
    const [previous, next] = [-1, 1].map((by) => shown[shown.indexOf(visit) + by]);
    if (key === (isOpen ? "ArrowLeft" : "ArrowRight")) return this.#setOpen(visit, !isOpen);
    const target = { ArrowUp: previous, ArrowDown: next, ArrowLeft: visit.parent, ArrowRight: next?.parent === visit && next }[key];
    if (target) this.#choose(target);
  }

  /** @param {Element} target */
  #click(target) {
    const item = target.closest(".row")?.parentElement;
    if (!item) return;
    const visit = this.#visits[Number(item.dataset.node)];
    // No row may move from under the pointer.
    this.#passing.clear();
    if (target.matches(".twist") || visit === this.#current) this.#toggle(visit);
    else this.#setOpen(visit, true);
    const hidesCurrent = !this.#item(this.#current).offsetParent;
    if (hidesCurrent || !target.matches(".twist")) this.#choose(visit);
  }

  /** @param {NodeVisit} visit */
  #reveal(visit) {
    const row = /** @type {Element} */ (this.#item(visit).firstElementChild);
    Stepper.reveal(this.#list, row);
    // Deep rows are indented past a narrow outline.
    const indent = row.getBoundingClientRect().left - this.#list.getBoundingClientRect().left + this.#list.scrollLeft;
    this.#list.scrollLeft = indent - this.#list.clientWidth / 3;
  }

  /** @param {NodeVisit} visit */
  #item(visit) {
    return /** @type {HTMLElement} */ (this.#items.get(visit));
  }

  /** @param {NodeVisit} visit */
  #isOpen(visit) {
    return this.#item(visit).ariaExpanded === "true";
  }

  /** @param {NodeVisit} visit */
  #toggle(visit) {
    this.#setOpen(visit, !this.#isOpen(visit));
  }

  /**
   * @param {NodeVisit} visit
   * @param {boolean} isOpen
   */
  #setOpen(visit, isOpen) {
    const item = this.#item(visit);
    this.#passing.delete(visit);
    if (item.ariaExpanded === null) return;
    item.ariaExpanded = String(isOpen);
    (item.querySelector("ul") ?? item.appendChild(this.#makeGroup(visit))).hidden = !isOpen;
  }

  /** @param {NodeVisit} visit */
  #makeItem(visit) {
    const { node } = visit;
    const item = Elements.make("li", node.principal ? "principal" : "", this.#makeRow(visit));
    item.classList.toggle("ahead", visit.entry > this.#step);
    Object.assign(item, { role: "treeitem", tabIndex: -1 }).dataset.node = String(visit.id);
    if (node.children.length + node.folded + node.cut.length > 0) item.ariaExpanded = "false";
    this.#items.set(visit, item);
    return item;
  }

  /** @param {NodeVisit} visit */
  #makeRow(visit) {
    const { node } = visit;
    const score = this.#story.score(visit);
    const ending = node.technique ? `${node.technique} cut` : TreeOutline.#ENDINGS[node.ending];
    const parts = [
      [`tag ${node.type}`, node.type],
      ["name", node.name],
      ["score", score],
      ["note", SearchStory.counted(node.searched, "node")],
      ["tag reduced", visit.isTried && node.reduction > 0 && `reduced by ${node.reduction}`],
      ["tag null", node.ending === "null_move" && "null move cut"],
      ["note", ending ?? (node.outcome !== score && node.outcome)],
      ["note", node.repeat && `again, ${node.repeat}`],
    ];
    const spans = parts.flatMap(([kind, text]) => (text ? [Elements.make("span", String(kind), String(text))] : []));
    return Elements.make("div", "row", Elements.make("span", "twist"), ...spans);
  }

  /** @param {NodeVisit} visit */
  #makeGroup({ node }) {
    const [{ make }, { counted }] = [Elements, SearchStory];
    const children = node.children.map((id) => this.#visits[id]);
    const group = Object.assign(make("ul", "", ...children.map((child) => this.#makeItem(child))), { role: "group" });
    if (node.folded > 0) {
      const below = children.reduce((rest, child) => rest - child.node.searched, node.searched - 1);
      group.append(make("li", "remark", `${counted(node.folded, "search", "searches")} folded: ${counted(below, "node")}`));
    }
    group.append(...node.cut.map((cut) => make("li", "remark cut", SearchStory.cut(cut))));
    return group;
  }
}
