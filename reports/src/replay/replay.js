// @ts-check
/* global Board, Elements, Place, Stepper */

/**
 * @typedef {object} ReplayChoice
 * @property {string | null} move
 * @property {string | null} name The move for people, or how the search failed.
 * @property {number | null} depth
 * @property {boolean} capped Whether a limit stopped the machine short of its budget.
 * @property {boolean} agrees
 * @property {string | null} score
 * @property {number | null} height The score on the graph's scale.
 *
 * @typedef {object} ReplayPly
 * @property {string} position Before the move.
 * @property {number} number
 * @property {string} label
 * @property {string} move
 * @property {string} name
 * @property {string} player
 * @property {number | null} first The earliest machine that chooses the move.
 * @property {boolean} lacksEra Whether some machine has no answer.
 * @property {(ReplayChoice | null)[]} choices One for each replayer, or none if the move is not replayed.
 *
 * @typedef {object} ReplayData
 * @property {string} game
 * @property {string} scoreLabel
 * @property {boolean} hasEras
 * @property {{label: string, earliest: string, color: string}[]} replayers One may stand for several machines.
 * @property {{number: number, title: string, plies: ReplayPly[], end: string}[]} games
 */

// The address names the game by its number and the move by its ply, as in `#game=6&move=12`.
(() => {
  /** No engine is given yellow. */
  const PLAYED = "#f0e442";
  const plot = { left: 44, right: 0, top: 24, bottom: 146 };

  const { make } = Elements;
  const stepper = new Stepper("replay");
  const part = (/** @type {string} */ name) => stepper.part(name);
  /** @type {ReplayData} */
  const data = JSON.parse(part("data").textContent ?? "");
  const board = new Board(part("board"), data.game);
  /** @type {ReplayData["games"][number]} */
  let game;
  /** The ply that is about to be played. One past the last is the final position. */
  let at = 0;

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   */
  function draw(tag, attributes, text = "") {
    part("graph").appendChild(Elements.shape(tag, attributes)).textContent = text;
  }

  /** @param {number} ply */
  const xOf = (ply) => plot.left + ((plot.right - plot.left) * ply) / Math.max(game.plies.length, 1);

  function drawGraph() {
    part("graph").replaceChildren();
    // It is drawn at its real size, so that its text can be read on a phone.
    plot.right = part("graph").clientWidth - 10;
    const heights = game.plies.flatMap((ply) => ply.choices.map((choice) => Math.abs(choice?.height ?? 0)));
    const edge = 2 * Math.ceil(heights.reduce((most, height) => Math.max(most, height), 1) / 2);
    const yOf = (/** @type {number} */ height) => plot.top + ((plot.bottom - plot.top) * (1 - height / edge)) / 2;
    draw("text", { x: plot.left, y: 13 }, `${data.scoreLabel}, by move`);
    for (const height of [-edge, -edge / 2, 0, edge / 2, edge]) {
      draw("path", { d: `M${plot.left} ${yOf(height)}H${plot.right}`, stroke: height ? "#e6e9ed" : "#b4bcc5" });
      draw("text", { x: plot.left - 6, y: yOf(height) + 4, "text-anchor": "end" }, String(height));
    }
    const stride = 5 * Math.ceil((5 * game.plies.length) / (plot.right - plot.left));
    game.plies.forEach(({ number }, ply) => {
      if (number % stride === 0 && game.plies[ply - 1]?.number !== number) {
        draw("text", { x: xOf(ply), y: plot.bottom + 17, "text-anchor": "middle" }, String(number));
      }
    });
    data.replayers.forEach(({ color }, replayer) => {
      const points = game.plies.flatMap((ply, index) => {
        const height = ply.choices[replayer]?.height;
        return typeof height === "number" ? [[xOf(index), yOf(height)]] : [];
      });
      if (points.length === 1) draw("circle", { cx: points[0][0], cy: points[0][1], r: 3.5, fill: color });
      draw("polyline", { points: points.join(" "), fill: "none", stroke: color, "stroke-width": 1.6 });
    });
    draw("path", { id: "replay-cursor", d: `M0 ${plot.top}V${plot.bottom}`, stroke: "#1c232b" });
    moveCursor();
  }

  const moveCursor = () => part("cursor").setAttribute("transform", `translate(${xOf(at)})`);
  const go = (/** @type {number} */ ply) => Place.adjust({ move: Math.max(0, Math.min(ply, game.plies.length)) });
  /** @param {ReplayPly} ply */
  const dissent = (ply) => ply.choices.filter((choice) => choice?.move && !choice.agrees).length;

  function listMoves() {
    const buttons = game.plies.map((ply, index) => {
      const button = make("button", ply.choices.some(Boolean) ? "" : "skipped", ply.label);
      if (dissent(ply) > 0) {
        button.className = dissent(ply) === ply.choices.length ? "disputed rejected" : "disputed";
        button.append(make("small", "", ` ≠${dissent(ply)}`));
      }
      if (ply.first !== null) button.style.borderBottomColor = data.replayers[ply.first].color;
      button.addEventListener("click", () => go(index));
      return button;
    });
    part("moves").replaceChildren(...buttons);
  }

  /**
   * @param {{label: string, color: string}} who
   * @param {Partial<ReplayChoice> | null | undefined} choice
   */
  function choiceRow({ label, color }, choice) {
    const dot = make("span", "replay-dot");
    dot.style.background = color;
    const cells = [
      make("td", "", dot, label),
      make("td", "", `${choice?.name ?? "–"}${choice?.agrees ? "\u00a0✓" : ""}`),
      make("td", "number", `${choice?.depth ?? "–"}${choice?.capped ? "*" : ""}`),
      make("td", "number", choice?.score ?? "–"),
    ];
    return make("tr", choice?.agrees ? "replay-agrees" : "", ...cells);
  }

  /** @param {ReplayPly | undefined} ply */
  function verdict(ply) {
    if (!ply) return "";
    if (!ply.choices.some(Boolean)) return "This move was not replayed.";
    if (!data.hasEras) return dissent(ply) > 0 ? "This move is disputed." : "";
    if (ply.first === null) return ply.lacksEra ? "Not every machine has an answer here." : "No machine chooses this move.";
    return `First found by ${data.replayers[ply.first].earliest}.`;
  }

  /** @param {ReplayPly | undefined} ply */
  function showBoard(ply) {
    const others = (ply?.choices ?? []).flatMap((choice, replayer) =>
      choice?.move && !choice.agrees ? [{ move: choice.move, color: data.replayers[replayer].color }] : [],
    );
    // A move that several choose gets the colour of the earliest.
    const distinct = others.filter(({ move }, index) => others.findIndex((other) => other.move === move) === index);
    const marks = ply ? [{ move: ply.move, color: PLAYED }, ...distinct] : [];
    board.show(ply?.position ?? game.end, { last: game.plies[at - 1]?.move, marks, flipped: Place.get("flip") !== null });
    for (const mark of part("board").querySelectorAll(`[fill="${PLAYED}"], [stroke="${PLAYED}"]`)) mark.classList.add("played");
  }

  function nextDisputed() {
    const next = game.plies.findIndex((ply, index) => index > at && dissent(ply) > 0);
    return next < 0 ? undefined : next;
  }

  const chosenGame = stepper.picker("game", data.games.map(({ number, title }) => [String(number), title]), { move: null });
  const enableButtons = stepper.buttons({ ...Stepper.walk(() => at, () => game.plies.length), differs: ["d", nextDisputed] }, go);
  part("flip").hidden = !board.canFlip;
  part("flip").addEventListener("click", () => Place.adjust({ flip: Place.get("flip") === null ? 1 : null }));
  part("key").hidden = !data.hasEras;
  part("title").hidden = data.games.length === 1;
  part("graph").addEventListener("click", ({ clientX }) => {
    go(Math.round((clientX - part("graph").getBoundingClientRect().left - plot.left) / (xOf(1) - xOf(0))));
  });

  Place.watch(() => {
    const chosen = data.games[chosenGame()];
    if (chosen !== game) {
      game = chosen;
      part("title").textContent = `Game ${game.title}`;
      drawGraph();
      listMoves();
    }
    at = Place.number("move", 0, game.plies.length, Math.max(game.plies.findIndex((ply) => ply.choices.length > 0), 0));
    const ply = game.plies.at(at);
    showBoard(ply);
    part("caption").textContent = ply ? `${ply.player} played ${ply.label}` : "The final position";
    part("first").textContent = verdict(ply);
    part("played").replaceChildren(choiceRow({ label: "played in the game", color: PLAYED }, { name: ply?.name }));
    part("choices").replaceChildren(...data.replayers.map((who, index) => choiceRow(who, ply?.choices[index])));
    moveCursor();
    Stepper.mark(part("moves"), at);
    enableButtons();
  });
  new ResizeObserver(drawGraph).observe(part("graph"));
})();
