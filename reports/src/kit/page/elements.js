// @ts-check
/* exported Elements */

/** Makes the elements of a board, and of what stands around it. Text stays text. */
class Elements {
  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {string} className
   * @param {(Node | string)[]} children
   */
  static make(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    element.append(...children);
    return element;
  }

  /**
   * An element of SVG.
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   */
  static shape(tag, attributes) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    return element;
  }

  /**
   * What a `dl` holds.
   * @param {string[][]} facts Names and values.
   */
  static facts(facts) {
    return facts.flatMap(([name, value]) => [Elements.make("dt", "", name), Elements.make("dd", "", value)]);
  }
}
