import { button, element, mount, setEnabled } from "./common.js";

function render({ model, el }) {
  const { asked, options, answer, why } = model.get("view");
  const result = element("div", "", { role: "status" });
  const buttons = options.map((label, index) => button(label, () => choose(index)));

  function choose(index) {
    if (result.hasChildNodes()) return;
    buttons.forEach((option) => setEnabled(option, false));
    buttons[answer].classList.add("ttt-right");
    buttons[answer].prepend("✓ ");
    if (index !== answer) {
      buttons[index].classList.add("ttt-wrong");
      buttons[index].prepend("✗ ");
    }
    const verdict = index === answer ? "Yes." : `The answer is: ${options[answer]}.`;
    result.append(
      element("p", "", {}, [element("strong", "", { textContent: verdict })]),
      element("div", "", { innerHTML: why }),
    );
  }

  mount(el, "ttt-predict").append(
    element("div", "", { innerHTML: asked }),
    element("div", "ttt-row", {}, buttons),
    result,
  );
}

export default { render };
