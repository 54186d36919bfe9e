import { button, element, mount } from "./common.js";

const SVG = "http://www.w3.org/2000/svg";
const INSTRUCTIONS = {
  minimax: "Write the value of each node under it. ▲ is X, who maximises. ▼ is O, who minimises.",
  alphabeta:
    "Go from left to right. For each node that is reached, write the α and β that it is handed, " +
    "and the value that it returns. Click ✂ on each branch that is cut. Type inf for ∞.",
};

// NaN for anything that is not a number.
function parseNumber(text) {
  const plain = text.toLowerCase().replace(/\s/g, "").replace(/[−–—]/g, "-").replace("math.", "");
  const infinite = plain.match(/^([+-]?)(inf|infinity|∞|oo)$/);
  if (infinite) return infinite[1] === "-" ? -Infinity : Infinity;
  return plain === "" ? NaN : Number(plain);
}

function choice(label, values, chosen, action) {
  const options = values.map((value) => element("option", "", { value, textContent: value }));
  const select = element("select", "ttt-button", { ariaLabel: label }, options);
  select.value = chosen;
  select.onchange = () => action(+select.value);
  return element("label", "", {}, [`${label} `, select]);
}

// Every level is full, so the leaves are evenly spaced and no layout engine is needed.
function drawTree(view, onEdit) {
  const cuts = view.kind === "alphabeta";
  const leaves = view.branching ** view.depth;
  const slot = Math.max(30, Math.min(64, 800 / leaves), (cuts ? 90 : 56) / view.branching);
  const [body, pitch] = cuts ? [78, 138] : [52, 92];
  const field = element("div", "ttt-sheet");
  const lines = field.appendChild(document.createElementNS(SVG, "svg"));
  Object.assign(field.style, { width: `${leaves * slot}px`, height: `${view.depth * pitch + 32}px` });
  const controls = new Map();
  const parts = [];

  function put(part, x, y) {
    Object.assign(part.style, { left: `${x}px`, top: `${y}px` });
    return field.appendChild(part);
  }

  function entry(node, name, sign) {
    const input = element("input", "", { ariaLabel: `${name} of ${node.label}`, oninput: onEdit });
    controls.set(`${node.id} ${name}`, input);
    return element("span", "ttt-entry", {}, [sign, input]);
  }

  function draw(node, left, width, depth) {
    const [x, y] = [left + width / 2, depth * pitch];
    const inner = node.children.length > 0;
    const box = put(element("div", inner ? `ttt-inner ttt-${node.turn}` : "ttt-leaf"), x, y);
    box.append(inner ? `${node.turn === "X" ? "▲" : "▼"} ${node.label}` : node.label);
    if (inner && cuts) box.append(element("div", "", {}, [entry(node, "alpha", "α"), entry(node, "beta", "β")]));
    if (inner) box.append(element("div", "", {}, [entry(node, "value", "=")]));
    parts.push([node.id, box]);
    node.children.forEach((child, index) => {
      const share = width / node.children.length;
      const [toX, toY] = [left + (index + 0.5) * share, y + pitch];
      const line = lines.appendChild(document.createElementNS(SVG, "path"));
      line.setAttribute("d", `M${x} ${y + body}L${toX} ${toY - (cuts ? 24 : 0)}V${toY}`);
      parts.push([child.id, line]);
      if (cuts) {
        const scissors = put(element("button", "ttt-scissors", { textContent: "✂" }), toX, toY - 29);
        scissors.ariaLabel = `cut branch ${index} of ${node.label}, to ${child.label}`;
        scissors.ariaPressed = "false";
        scissors.onclick = () => {
          scissors.ariaPressed = String(scissors.ariaPressed !== "true");
          onEdit({ target: scissors });
        };
        controls.set(`${child.id} cut`, scissors);
      }
      draw(child, left + index * share, share, depth + 1);
    });
  }

  draw(view.tree, 0, leaves * slot, 0);
  return { field, controls, parts };
}

function sheet(view) {
  const verdict = element("p", "ttt-verdict", { role: "status" });
  const { field, controls, parts } = drawTree(view, edited);
  const holder = (control) => (control.matches("input") ? control.parentNode : control);

  function edited({ target }) {
    delete holder(target).dataset.mark;
    target.ariaInvalid = null;
    const pressed = [...controls].filter(([, control]) => control.ariaPressed === "true");
    const cut = pressed.map(([name]) => name.split(" ")[0]);
    for (const [id, part] of parts) part.classList.toggle("ttt-off", cut.some((at) => id.startsWith(at)));
  }

  function setMark(control, right) {
    holder(control).dataset.mark = right ? "✓" : "✗";
    control.ariaInvalid = String(!right);
  }

  function mark() {
    const errors = [];
    for (const control of controls.values()) edited({ target: control });
    for (const { node, field: name, answer, reason } of view.key) {
      const control = controls.get(`${node} ${name}`);
      const given = name === "cut" ? control.ariaPressed === "true" : parseNumber(control.value);
      const right = given === (name === "cut" ? answer : parseNumber(answer));
      if (!right || given !== false) setMark(control, right);
      if (!right && name === "cut") errors.push(`${answer ? "A missing" : "An extra"} cut. ${reason}`);
      else if (!right) errors.push(`The ${control.ariaLabel} is ${control.value.trim() ? "wrong" : "empty"}. ${reason}`);
      // Below a cut, more cuts do no harm, but there is nothing to write.
      for (const [other, input] of answer === true ? controls : []) {
        if (other.startsWith(node) && input.matches("input") && input.value.trim()) {
          setMark(input, false);
          errors.push(`The ${input.ariaLabel} should be left empty: that node is never reached.`);
        }
      }
    }
    const count = errors.length === 1 ? "1 entry needs" : `${errors.length} entries need`;
    verdict.textContent = errors.length ? `✗ ${count} another look. The first: ${errors[0]}` : "✓ All correct.";
  }

  return { parts: [element("div", "ttt-scroll", {}, [field]), verdict], verdict, mark };
}

function render({ model, el }) {
  const root = mount(el, "ttt-drill");
  let timer;

  function draw() {
    clearTimeout(timer);
    const view = model.get("view");
    const { parts, verdict, mark } = sheet(view);
    const ask = (changes) => {
      const wanted = { depth: view.depth, branching: view.branching, seed: view.seed, ...changes };
      model.send({ ...wanted, depth: Math.min(wanted.depth, view.deepest[wanted.branching]) });
      timer = setTimeout(() => {
        verdict.textContent = "No answer from Python yet. If no cell is running, run this one again.";
      }, 4000);
    };
    const depths = [2, 3, 4].filter((depth) => depth <= view.deepest[view.branching]);
    const check = button("Mark my answers", mark);
    check.classList.add("ttt-main");
    const focused = [...root.querySelectorAll(".ttt-button")].indexOf(document.activeElement);
    root.replaceChildren(
      element("p", "", { textContent: INSTRUCTIONS[view.kind] }),
      ...parts,
      element("div", "ttt-row", {}, [
        check,
        button("New tree", () => ask({ seed: view.seed + 1 })),
        choice("Depth", depths, view.depth, (depth) => ask({ depth })),
        choice("Branching", Object.keys(view.deepest), view.branching, (branching) => ask({ branching })),
        element("span", "ttt-note", { textContent: `seed ${view.seed}` }),
      ]),
    );
    root.querySelectorAll(".ttt-button")[focused]?.focus();
  }

  model.on("change:view", draw);
  draw();
  return () => clearTimeout(timer);
}

export default { render };
