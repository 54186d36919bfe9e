import { element, mount } from "./common.js";

function render({ model, el }) {
  const picture = element("div");
  const status = element("p", "ttt-note", { role: "status" });
  const problem = element("p", "ttt-problem", { role: "alert" });
  const menus = [];
  const labels = model.get("view").options.map(([name, values]) => {
    const options = values.map((textContent) => element("option", "", { textContent }));
    menus.push(element("select", "ttt-button", { ariaLabel: name, onchange: ask }, options));
    return element("label", "", {}, [`${name} `, menus.at(-1)]);
  });

  function ask() {
    picture.style.opacity = 0.4;
    status.textContent = "Working… If nothing comes and no cell is running, run this one again.";
    model.send({ places: menus.map((menu) => menu.selectedIndex) });
  }

  function draw() {
    const view = model.get("view");
    picture.innerHTML = view.picture;
    picture.style.opacity = view.problem ? 0.4 : 1;
    status.textContent = "";
    problem.textContent = view.problem ?? "";
  }

  mount(el, "ttt-controls").append(element("p", "ttt-row", {}, labels), picture, status, problem);
  model.on("change:view", draw);
  draw();
}

export default { render };
