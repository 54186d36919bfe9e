// Brings a page's widgets to life.
import { element } from "../../../widgets/static/common.js";
import drill from "../../../widgets/static/drill.js";
import predict from "../../../widgets/static/predict.js";
import slider from "../../../widgets/static/slider.js";
import stepper from "../../../widgets/static/stepper.js";
import game from "./game.js";
import standIn from "./standIn.js";

// There are only so many trees of each size, and then they come round again.
function drills([first, ...views], el) {
  const model = standIn(first, ({ depth, branching, seed }) => {
    const sized = views.filter((view) => view.depth === depth && view.branching === branching);
    const next = sized.find((view) => view.seed === seed) ?? sized[0];
    setTimeout(() => model.show(next)); // like a kernel, answer after the question is complete
  });
  drill.render({ model, el });
}

const plain = (widget) => (view, el) => widget.render({ model: standIn(view), el });
const KINDS = { game, drill: drills, predict: plain(predict), slider: plain(slider), stepper: plain(stepper) };

// The widgets' styles follow JupyterLab's sign of its theme.
const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => (document.documentElement.dataset.jpThemeLight = !dark.matches);
dark.onchange();

document.addEventListener("DOMContentLoaded", () => {
  for (const el of document.querySelectorAll("[data-widget]")) {
    const data = JSON.parse(el.firstElementChild.textContent);
    el.replaceChildren();
    KINDS[el.dataset.widget](data, el);
  }
  // Shrunk to a phone's width, a large tree could not be read. It scrolls instead.
  for (const image of document.querySelectorAll(".output > img[width]")) {
    image.style.minWidth = `${0.6 * image.getAttribute("width")}px`;
    if (image.parentNode.scrollWidth > image.parentNode.clientWidth + 10) {
      image.parentNode.after(element("p", "aside", { textContent: "Slide the picture to see the rest. →" }));
    }
  }
});
