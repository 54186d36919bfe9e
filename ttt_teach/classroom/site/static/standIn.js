// What a widget needs of its model, with `receive` in the place of the kernel.
function standIn(view, receive) {
  const listeners = [];
  return {
    get: () => view,
    on: (_, listener) => listeners.push(listener),
    send: (message) => receive(message),
    show(next) {
      view = next;
      for (const listener of listeners) listener();
    },
  };
}

export default standIn;
