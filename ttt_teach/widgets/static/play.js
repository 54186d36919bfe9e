import { element, keepKeys, mount, setEnabled } from "./common.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PATIENCE = 4000; // milliseconds without an answer before we say so

function render({ model, el }) {
  const picture = element("div", "", { ariaHidden: "true" });
  const targets = element("div", "ttt-row", { role: "group", ariaLabel: "Moves" });
  const status = element("p", "ttt-status", { role: "status" });
  const note = element("p", "ttt-note");
  const problem = element("p", "ttt-problem", { role: "alert" });
  const output = element("pre", "ttt-output");
  const field = element("div", "ttt-field", {}, [picture, targets]);
  mount(el, "ttt-play").append(field, status, note, problem, output);
  let timer;

  function choose(index) {
    const view = model.get("view");
    if (targets.children[index].ariaDisabled === "true") return;
    for (const target of targets.children) setEnabled(target, false);
    timer = setTimeout(() => {
      note.textContent = "No answer from Python yet. If no cell is running, run this one again.";
    }, PATIENCE);
    model.send({ ply: view.ply, choice: view.buttons[index].choice });
  }

  // In a cube, lanes are hard to see: point out the cells that share one with this cell.
  function highlight(mates) {
    [...targets.children].forEach((cell, i) => cell.classList.toggle("ttt-mate", mates.includes(i)));
  }

  function draw() {
    const view = model.get("view");
    clearTimeout(timer);
    picture.innerHTML = view.picture ?? "";
    // The buttons are kept from move to move, so that the keyboard's focus stays put.
    const buttons = view.buttons ?? [];
    while (targets.children.length > buttons.length) targets.lastChild.remove();
    buttons.forEach((spec, index) => {
      const target = targets.children[index] ?? targets.appendChild(element("button"));
      target.onclick = () => choose(index);
      target.onmouseenter = target.onfocus = () => highlight(spec.mates ?? []);
      target.onmouseleave = target.onblur = () => highlight([]);
      target.className = spec.box ? "ttt-cell" : "ttt-button";
      target.ariaLabel = spec.label;
      target.title = spec.value ? `value ${spec.value}` : "";
      setEnabled(target, view.open && spec.choice !== null);
      if (spec.box) {
        const [left, top, width, height] = spec.box.map((pixels) => `${pixels}px`);
        Object.assign(target.style, { left, top, width, height });
      } else {
        target.textContent = spec.label;
      }
    });
    status.textContent = view.status;
    note.textContent = view.note;
    problem.textContent = view.problem;
    output.textContent = view.output;
    if (typeof view.tick === "number") {
      timer = setTimeout(() => model.send({ ply: view.ply }), view.tick);
    }
  }

  targets.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key];
    const from = event.target;
    const ahead = (to) => dx * (to.offsetLeft - from.offsetLeft) + dy * (to.offsetTop - from.offsetTop);
    const inLine = (to) => (dx ? to.offsetTop === from.offsetTop : to.offsetLeft === from.offsetLeft);
    const candidates = [...targets.children].filter((to) => inLine(to) && ahead(to) > 0);
    candidates.sort((a, b) => ahead(a) - ahead(b))[0]?.focus();
  });

  // The controls beside the board need the same care for keys. Their box is attached later.
  const finder = setInterval(() => {
    const table = el.closest(".ttt-table");
    if (table) keepKeys(table);
    if (table || el.isConnected) clearInterval(finder);
  }, 20);

  model.on("change:view", draw);
  draw();
  return () => {
    clearTimeout(timer);
    clearInterval(finder);
  };
}

export default { render };
