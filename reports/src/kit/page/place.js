// @ts-check
/* exported Place */

/**
 * The reader's place in a page, kept in the address as `#game=6&move=12`, so that Back, reloading and copied links work.
 *
 * Controls only call `go` or `adjust`, and the page is only drawn by `watch`. Then the two cannot disagree.
 */
class Place {
  /** Browsers refuse more than about 10 changes of address a second for long, and a held key makes 30. */
  static #BURST = { changes: 16, milliseconds: 2000 };
  /** Past a burst, the address waits so many milliseconds for the changes to end. */
  static #PAUSE = 100;
  static #changes = 0;
  /** @type {number | undefined} */
  static #waiting;
  static #values = Place.#read();
  /** @type {(() => void)[]} */
  static #watchers = [];

  static {
    addEventListener("hashchange", () => {
      clearTimeout(Place.#waiting);
      Place.#waiting = undefined;
      Place.#values = Place.#read();
      Place.#watchers.forEach((draw) => draw());
    });
    addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a[href^='#']")?.getAttribute("href");
      if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (link.includes("=")) {
        // A link names a whole place, but leaves the tables sorted and filtered.
        const left = [...Place.#values.keys()].filter((name) => !/^(sort|filter)\d/.test(name)).map((name) => [name, null]);
        Place.go(Object.fromEntries([...left, ...new URLSearchParams(link.slice(1))]));
        return document.querySelector(".stepping, #viewer-narrowing")?.scrollIntoView();
      }
      // The address of a heading has no room for the place, so its entry in the history carries that.
      location.hash = link;
      history.replaceState(String(Place.#values), "");
    });
  }

  /** @param {string} name */
  static get(name) {
    return Place.#values.get(name);
  }

  /**
   * A whole number, or `otherwise` if the address has none from `least` to `most`.
   * @param {string} name
   * @param {number} least
   * @param {number} most
   * @param {number} [otherwise]
   */
  static number(name, least, most, otherwise = least) {
    const number = Number(Place.get(name) || NaN);
    return Number.isInteger(number) && least <= number && number <= most ? number : otherwise;
  }

  /**
   * Changes some values, as a step that Back undoes. `null` removes one.
   * @param {Record<string, string | number | null>} changes
   */
  static go(changes) {
    Place.#change(changes, "pushState");
  }

  /**
   * Like `go`, for a step too small for Back to stop at, such as the next move.
   * @param {Record<string, string | number | null>} changes
   */
  static adjust(changes) {
    Place.#change(changes, "replaceState");
  }

  /**
   * Calls `draw` now, and whenever the place changes.
   * @param {() => void} draw
   */
  static watch(draw) {
    Place.#watchers.push(draw);
    draw();
  }

  static #read() {
    // Without a `=` it names a heading.
    return new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : (history.state ?? ""));
  }

  /**
   * @param {Record<string, string | number | null>} changes
   * @param {"pushState" | "replaceState"} how
   */
  static #change(changes, how) {
    const before = String(Place.#values);
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) Place.#values.delete(name);
      else Place.#values.set(name, String(value));
    }
    if (String(Place.#values) === before) return;
    const wasWaiting = Place.#waiting !== undefined;
    clearTimeout(Place.#waiting);
    Place.#waiting = undefined;
    if (Place.#changes++ === 0) setTimeout(() => (Place.#changes = 0), Place.#BURST.milliseconds);
    if (how === "pushState" && wasWaiting) Place.#write("replaceState", before);
    if (how === "pushState" || Place.#changes <= Place.#BURST.changes) Place.#write(how);
    else Place.#waiting = setTimeout(() => Place.#write(how), Place.#PAUSE);
    Place.#watchers.forEach((draw) => draw());
  }

  /** @param {"pushState" | "replaceState"} how */
  static #write(how, text = String(Place.#values)) {
    history[how](null, "", text ? `#${text}` : location.pathname + location.search);
  }
}
