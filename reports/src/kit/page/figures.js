// @ts-check
// Lets readers see at its own size a figure that was shrunk to fit, and scroll across it.
for (const figure of document.querySelectorAll("figure")) {
  const [frame, picture] = [figure.querySelector(".picture"), figure.querySelector("svg")];
  if (!frame || !picture) continue;
  const button = Object.assign(document.createElement("button"), { textContent: "Enlarge", hidden: true });
  const toggle = () => (button.textContent = figure.classList.toggle("enlarged") ? "Fit to the page" : "Enlarge");
  button.addEventListener("click", toggle);
  picture.addEventListener("click", () => button.hidden || toggle());
  figure.querySelector("figcaption")?.prepend(button);
  new ResizeObserver(() => {
    const isShrunk = frame.clientWidth < 0.9 * picture.width.baseVal.value;
    button.hidden = !isShrunk && !figure.classList.contains("enlarged");
  }).observe(frame);
}
