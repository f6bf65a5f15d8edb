// @ts-check
/* global Place */
/* exported Stepper */

/** The controls of a page that steps through something on a board. They only change the `Place`. */
class Stepper {
  #prefix;

  /** @param {string} prefix What the ids of its parts start with. */
  constructor(prefix) {
    this.#prefix = prefix;
  }

  /**
   * Scrolls `frame`, and never the page, until `element` shows in it.
   * @param {Element} frame
   * @param {Element} element
   */
  static reveal(frame, element) {
    const [outer, inner] = [frame, element].map((it) => it.getBoundingClientRect());
    if (inner.top < outer.top || inner.bottom > outer.bottom) frame.scrollTop += inner.top - outer.top - outer.height / 3;
  }

  /**
   * Marks the current one in a list of moves. It is the list's only stop for Tab, and the focus follows it.
   * @param {HTMLElement} moves
   * @param {number} current
   */
  static mark(moves, current) {
    const buttons = [...moves.querySelectorAll("button")];
    const stop = buttons[Math.min(current, buttons.length - 1)];
    buttons.forEach((button, at) => Object.assign(button, { ariaCurrent: String(at === current), tabIndex: button === stop ? 0 : -1 }));
    if (moves.contains(document.activeElement)) stop.focus({ preventScroll: true });
    if (stop) Stepper.reveal(moves, stop);
  }

  /** @param {string} name */
  part(name) {
    return /** @type {HTMLElement} */ (document.getElementById(`${this.#prefix}-${name}`));
  }

  /**
   * Fills a list whose choice is a value of the address, and hides it if there is nothing to choose.
   * @param {string} name Of the part and of the value.
   * @param {[value: string, text: string][]} options
   * @param {Record<string, null>} [forgotten] The values that a new choice clears.
   * @param {number} [usual] The option for an address that names none.
   * @returns {() => number} Makes the list show what the address says, and returns the place of that option.
   */
  picker(name, options, forgotten = {}, usual = 0) {
    const list = /** @type {HTMLSelectElement} */ (this.part(name));
    // After Back, a browser would otherwise put back a choice of its own.
    list.autocomplete = "off";
    for (const [value, text] of options) list.append(new Option(text, value));
    (list.closest("label") ?? list).hidden = options.length < 2;
    list.addEventListener("change", () => Place.go({ [name]: list.value, ...forgotten }));
    return () => {
      const named = options.findIndex(([value]) => value === Place.get(name));
      return (list.selectedIndex = named < 0 ? usual : named);
    };
  }

  /**
   * Makes buttons, and their keys, lead to steps.
   * @param {Record<string, [key: string, target: () => number | undefined]>} buttons By the names of their parts.
   * @param {(target: number, name: string) => void} go
   * @returns {() => void} Disables the buttons that lead nowhere.
   */
  buttons(buttons, go) {
    for (const [name, [key, target]] of Object.entries(buttons)) {
      const follow = () => {
        const step = target();
        if (step !== undefined) go(step, name);
      };
      this.part(name).addEventListener("click", follow);
      this.key(key, follow);
    }
    return () => Object.entries(buttons).forEach(([name, [, target]]) => {
      this.part(name).toggleAttribute("disabled", target() === undefined);
    });
  }

  /**
   * The usual four buttons, for steps from 0.
   * @param {() => number} at
   * @param {() => number} last
   * @returns {Record<string, [key: string, target: () => number | undefined]>}
   */
  static walk(at, last, [back, forward] = ["ArrowLeft", "ArrowRight"]) {
    const other = (/** @type {number} */ step) => (step !== at() && step >= 0 && step <= last() ? step : undefined);
    return {
      start: ["Home", () => other(0)],
      back: [back, () => other(at() - 1)],
      forward: [forward, () => other(at() + 1)],
      end: ["End", () => other(last())],
    };
  }

  /**
   * Gives a key a meaning while the board is on screen, with no click needed first.
   * @param {string} name As in `KeyboardEvent.key`. A capital letter needs Shift.
   * @param {() => void} act
   */
  key(name, act) {
    document.addEventListener("keydown", (event) => {
      const { key, shiftKey, altKey, ctrlKey, metaKey, target } = event;
      const pressed = key.length > 1 ? key : shiftKey ? key.toUpperCase() : key.toLowerCase();
      if (pressed !== name || altKey || ctrlKey || metaKey) return;
      const { top, bottom } = this.part("board").getBoundingClientRect();
      // A closed list needs only the keys that go up and down it.
      const isOfList = target instanceof HTMLSelectElement && /Up|Down/.test(key);
      if (bottom < 0 || top > innerHeight || isOfList || target instanceof HTMLInputElement) return;
      event.preventDefault();
      act();
    });
  }
}
