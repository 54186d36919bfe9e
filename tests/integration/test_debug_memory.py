"""Looking up a search's earlier answers has to leave every finding as it was."""

import pytest
from own_program import GAME, RULES, assert_sound, diagnosis

from ttt_teach.debugging import memory
from ttt_teach.debugging.findings import Findings
from ttt_teach.debugging.games import play_all
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.watching import watched_seats

START = "    if winner(board)"
NOISY = "def winner(board):\n    print(board)"
SETTINGS = "import random\nseen = [0]\n"
# Each is put at the top of the search. Only the first two searches are free of history.
EXTRAS = {
    "plain": "",
    "a slip": "    if board[4] == board[8] == 'X': return 0\n",
    "a count": "    seen[0] += 1\n    if seen[0] % 97 == 0: return 1\n",
    "chance": "    if board.count(' ') == 1 and random.random() < 0.2: return 1\n",
    "an attribute": (
        "    minimax.n = vars(minimax).get('n', 0) + 1\n    if minimax.n % 97 == 0: return 1\n"
    ),
}


def played(path):
    (seat,), _ = watched_seats(Program(path), "choose", 60)
    seat.moment.run.dice.seed(0)
    vars(seat.moment.function.__globals__["minimax"]).pop("n", None)
    play_all(found := Findings(seat))
    return found.game, found.positions, [(fault.board, fault.move) for fault in found.faults]


@pytest.mark.parametrize("name", EXTRAS)
def test_findings_are_the_same_with_and_without_it(name, tmp_path, monkeypatch):
    head, mark, rest = RULES.rpartition("def minimax")
    text = SETTINGS + head + mark + rest.replace(START, EXTRAS[name] + START, 1) + GAME
    assert EXTRAS[name] in text
    (path := tmp_path / "game.py").write_text(text)
    with_it = played(path)
    monkeypatch.setattr(memory, "MAX_MISFITS", 0)
    assert played(path) == with_it
    assert bool(with_it[2]) == (name != "plain")


def test_a_search_whose_state_is_hidden_from_it_is_not_looked_up(tmp_path, monkeypatch):
    monkeypatch.setattr(memory.Memory, "_state", lambda *call: (b"all alike", {}))
    assert_sound(diagnosis(tmp_path, RULES + GAME))


def test_it_spares_a_search_most_of_its_calls(tmp_path, monkeypatch):
    def calls():
        made = []
        (seat,), _ = watched_seats(Program(path), None, 60)
        seat.moment.function.__globals__["__builtins__"]["print"] = made.append
        play_all(Findings(seat))
        return len(made)

    text = RULES.replace("alpha >= beta", "False").replace("def winner(board):", NOISY)
    (path := tmp_path / "game.py").write_text(text + GAME)
    with_it = calls()
    monkeypatch.setattr(memory, "MAX_MISFITS", 0)
    assert 0 < with_it < calls() / 2
