// Shared by every widget.

export function element(tag, className = "", properties = {}, children = []) {
  const made = Object.assign(document.createElement(tag), properties);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(label, action) {
  return element("button", "ttt-button", { type: "button", textContent: label, onclick: action });
}

// A disabled button would lose the focus, and the next key would go to the notebook.
export function setEnabled(control, enabled) {
  control.setAttribute("aria-disabled", String(!enabled));
}

// JupyterLab reads plain keys as commands: x would cut the cell. Save and run still work.
export function keepKeys(wrapper) {
  wrapper.addEventListener("keydown", (event) => {
    const forNotebook =
      event.ctrlKey || event.metaKey || event.key === "Escape" ||
      (event.shiftKey && event.key === "Enter");
    if (!forNotebook) event.stopPropagation();
  });
}

export function mount(el, className) {
  const root = element("div", `ttt ${className} tex2jax_ignore mathjax_ignore`);
  keepKeys(root);
  el.append(root);
  return root;
}
