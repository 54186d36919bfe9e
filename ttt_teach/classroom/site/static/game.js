// The notebook's board, with a game that games.py has worked out in the place of Python.
import { button, element, mount, setEnabled } from "../../../widgets/static/common.js";
import play from "../../../widgets/static/play.js";
import standIn from "./standIn.js";

const WATCH = "Watch";

function game({ positions, parts, side, pause, note }, el) {
  const model = standIn({}, receive);
  let history; // each entry: a position, and the move that led to it
  let running = false;

  function positionAt(index) {
    const [words, looks, moves, replies] = positions[index];
    const [turn, state] = parts[words];
    return { turn, state, looks, moves, replies };
  }

  const now = () => history.at(-1).position;
  const playersTurn = () => now().moves.length > 0 && now().turn !== side;
  const undoPoint = () =>
    history.slice(0, -1).findLastIndex(({ position }) => side === WATCH || position.turn === side);

  function move(choice) {
    const [index, words] = now().moves[choice];
    const [name, shading] = parts[words];
    const said = now().turn === side ? "" : `${now().turn} played ${name}. `;
    history.push({ position: positionAt(index), said, shading });
  }

  function askPlayer() {
    const { replies } = now();
    move(replies[Math.floor(Math.random() * replies.length)]);
  }

  function receive({ choice }) {
    if (choice === undefined) askPlayer();
    else move(choice);
    show();
  }

  function rewind(moves) {
    history = moves ? history.slice(0, moves + 1) : [{ position: positionAt(0), said: "" }];
    running = false;
    show();
  }

  function show() {
    while (side !== WATCH && playersTurn()) askPlayer();
    running &&= playersTurn();
    const { position, said, shading } = history.at(-1);
    const [picture, buttons] = position.looks[+values.checked];
    const open = position.moves.length > 0 && !playersTurn();
    const state = position.state[0].toUpperCase() + position.state.slice(1);
    model.show({
      picture: picture.map((part) => parts[part ?? shading] ?? "").join(""),
      buttons: buttons.map((part) => parts[part]),
      open,
      status: `${said}${open ? `Your move, as ${side}` : state}.`,
      note: values.checked ? note : "",
      problem: "",
      output: "",
      tick: running ? pause : null,
    });
    for (const [seat, control] of seats) control.ariaPressed = String(seat === side);
    setEnabled(undo, undoPoint() >= 0);
    go.textContent = running ? "Pause" : "Start";
    go.hidden = side !== WATCH || !playersTurn();
  }

  const seats = ["X", "O", WATCH].map((seat) => [
    seat,
    button(seat === WATCH ? seat : `Play ${seat}`, () => {
      side = seat;
      rewind(0);
    }),
  ]);
  const undo = button("Undo", () => undoPoint() >= 0 && rewind(undoPoint()));
  const go = button("Start", () => {
    running = !running;
    show();
  });
  const values = element("input", "", { type: "checkbox", onchange: show });
  const field = element("div");
  mount(el, "ttt-table").append(
    field,
    element("div", "ttt-options", {}, [
      element("div", "ttt-row", {}, seats.map(([, control]) => control)),
      element("div", "ttt-row", {}, [undo, button("Restart", () => rewind(0)), go]),
      element("label", "", {}, [values, " Show each move's value"]),
    ]),
  );
  rewind(0);
  play.render({ model, el: field });
}

export default game;
