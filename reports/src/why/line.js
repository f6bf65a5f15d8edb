// @ts-check
/* global Board, Elements, Place, Stepper */
// Steps through a line, beside what the engine did at each of its positions. The address is `#line=2&move=3`.
(() => {
  /**
   * @typedef {object} Line
   * @property {string} label
   * @property {string[]} sentences
   * @property {string} legend
   * @property {number | null} point The step at which the engine left it.
   * @property {{move: string, name: string, position: string, facts: string[][] | null}[]} steps
   */

  const { make } = Elements;
  const stepper = new Stepper("why");
  /** @type {{game: string, lines: Line[]}} */
  const { game, lines } = JSON.parse(document.getElementById("why")?.textContent ?? "");
  const board = new Board(stepper.part("board"), game);
  /** @type {Line | undefined} */
  let listed;
  let at = 0;

  const chosenLine = stepper.picker("line", lines.map(({ label }, index) => [String(index + 1), label]), { move: null });
  const go = (/** @type {number} */ move) => Place.adjust({ move });
  const enableButtons = stepper.buttons(Stepper.walk(() => at, () => (listed?.steps.length ?? 0) - 1), go);

  /** @param {Line} line */
  function list({ sentences, legend, steps, point }) {
    stepper.part("legend").textContent = legend;
    stepper.part("sentences").replaceChildren(...sentences.map((sentence) => make("p", "", sentence)));
    const buttons = steps.map(({ name, facts }, ply) => {
      const button = make("button", ply === point ? "point" : "", name || "start");
      button.classList.toggle("unseen", point !== null && !facts);
      button.addEventListener("click", () => go(ply));
      return button;
    });
    stepper.part("moves").replaceChildren(...buttons);
  }

  Place.watch(() => {
    const line = lines[chosenLine()];
    if (line !== listed) list((listed = line));
    at = Place.number("move", 0, line.steps.length - 1, line.point ?? 0);
    const [{ move, position, facts }, next] = [line.steps[at], line.steps[at + 1]];
    board.show(position, { last: move, marks: next ? [{ move: next.move, color: at === line.point ? "#d55e00" : "#0072b2" }] : [] });
    Stepper.mark(stepper.part("moves"), at);
    stepper.part("node").replaceChildren(make("dl", "", ...Elements.facts([...(facts ?? []), ["Position", position]])));
    enableButtons();
  });
})();
