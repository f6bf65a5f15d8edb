// @ts-check
/* global Board, Elements, Place, SearchSteps, SearchStory, Stepper, TreeOutline */
// Shows the step of the search that the address names, as `#node=12` on the way in and `#node=12&at=end` on the way out.
(() => {
  const { make } = Elements;
  const stepper = new Stepper("tree");
  /** @type {{game: string, nodes: TreeNode[]}} */
  const { game, nodes } = JSON.parse(document.getElementById("tree")?.textContent ?? "");
  /** @type {TreeView} */
  const view = JSON.parse(stepper.part("view").textContent ?? "");
  const board = new Board(stepper.part("board"), game);
  const steps = new SearchSteps(nodes, view.values);
  const stories = [null, 0, 1].map((side) => new SearchStory(view, side));
  let at = 0;
  let cutter = "";

  /** @param {number} step */
  const placeOf = (step) => ({ node: steps.order[step].id, at: step === steps.order[step].exit ? "end" : null });
  const outline = new TreeOutline(stepper.part("outline"), steps.visits, stories[0], (visit) => Place.adjust(placeOf(visit.exit)));
  for (const key of ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]) stepper.key(key, () => outline.press(key));

  /** @type {[string, string][]} */
  const sides = view.sides.map((side) => [side.toLowerCase(), `${side} (minimax)`]);
  const chosenStory = stepper.picker("scores", [["mover", "the side to move (negamax)"], ...sides], {}, (view.scoresFor ?? -1) + 1);
  const cutters = [...new Set(nodes.flatMap((node) => node.cut.map(({ by }) => by)))].sort();
  /** @type {[string, string][]} */
  const kinds = cutters.map((by) => [by, by]);
  // The many cuts of quiescence would hide the others.
  const chosenCutter = stepper.picker("cuts", [["", "anything before the depth limit"], ...kinds]);

  /** @param {number} direction */
  const nearestCut = (direction) =>
    steps.find(at, direction, ({ node }, isExit) => isExit && node.cut.some(({ by }) => (cutter ? by === cutter : node.depth > 0)));
  /** @param {number} direction */
  const nearestReduction = (direction) =>
    steps.find(at, direction, ({ node, isTried }, isExit) => !isExit && isTried && node.reduction > 0);
  /** The end of the node that is open. */
  const over = () => (at < steps.order[at].exit ? steps.order[at] : steps.order[at].parent)?.exit;
  const enableButtons = stepper.buttons(
    {
      ...Stepper.walk(() => at, () => steps.order.length - 1, ["p", "n"]),
      over: ["o", over],
      cut: ["c", () => nearestCut(1)],
      reduction: ["r", () => nearestReduction(1)],
    },
    (step, name) => (["back", "forward"].includes(name) ? Place.adjust(placeOf(step)) : Place.go(placeOf(step))),
  );
  for (const [key, nearest] of Object.entries({ C: nearestCut, R: nearestReduction })) {
    stepper.key(key, () => Place.go(placeOf(nearest(-1) ?? at)));
  }

  /** @param {SearchStory} story */
  function showOpenNodes(story) {
    const rows = steps.open(at).map(({ visit, alpha, was }) => {
      const before = story.window(visit, was);
      const ends = story.window(visit, alpha).map((end, which) =>
        end === before[which] ? make("td", "number", end) : make("td", "number changed", make("s", "", before[which]), " ", make("b", "", end)),
      );
      return make("tr", alpha >= visit.beta ? "closed" : "", make("td", "", visit.node.name), make("td", "", story.mover(visit)), ...ends);
    });
    stepper.part("open").replaceChildren(...rows);
    stepper.part("path").scrollTop = stepper.part("path").scrollHeight;
  }

  /**
   * @param {SearchStory} story
   * @param {NodeVisit} visit
   */
  function showFacts(story, visit) {
    const { node } = visit;
    const line = steps.open(at).slice(1).map((frame) => frame.visit.node.name);
    const facts = [
      ["Line", line.join(" ") || "none yet: this is the root"],
      ["Window on entry", story.window(visit).join(" to ")],
      ["Score", story.score(visit)],
      ["Type", node.type === node.expected ? node.type : `${node.type}; with the best move always first, ${node.expected}`],
      ["Depth left", SearchStory.counted(node.depth, "ply", "plies")],
      ...(node.number ? [["Tried as", `move ${node.number}`]] : []),
      ...(node.purpose && at === visit.exit ? [["Why this search", node.purpose]] : []),
      ...node.cut.map(({ by, moves }) => [`Cut by ${by}`, moves.join(" ")]),
      ["Position", node.position],
    ];
    stepper.part("details").replaceChildren(make("dl", "", ...Elements.facts(facts)));
  }

  Place.watch(() => {
    const story = stories[chosenStory()];
    const visit = steps.visits[Place.number("node", 0, nodes.length - 1)];
    const { node } = visit;
    const isExit = Place.get("at") === "end";
    [at, cutter] = [isExit ? visit.exit : visit.entry, kinds[chosenCutter() - 1]?.[0] ?? ""];

    const best = isExit && node.best !== null && node.type !== "All" && nodes[node.best].move;
    board.show(node.position, { last: node.move, marks: best ? [{ move: best, color: "#0072b2" }] : [] });
    const [heading, ...sentences] = isExit ? story.exit(visit) : story.entry(visit);
    const paragraphs = [sentences.slice(0, -1).join(" "), sentences.slice(-1).join()].filter(Boolean);
    stepper.part("story").replaceChildren(make("h3", "", heading), ...paragraphs.map((text) => make("p", "", text)));
    stepper.part("count").textContent = `Step ${(at + 1).toLocaleString("en")} of ${steps.order.length.toLocaleString("en")}`;
    showOpenNodes(story);
    showFacts(story, visit);
    outline.show(visit, at, story);
    enableButtons();
  });
})();
