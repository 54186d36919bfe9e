import answers
import pytest
from learner import define

from ttt_teach import Board, Nim, Tree, alphabeta, best_move, count_nodes, minimax, trace
from ttt_teach.tracing.story import steps_of

BOARD = Board.parse("..OOXXO.X")


@pytest.mark.parametrize(
    "source",
    [
        answers.LOOP,
        answers.BRANCHES,
        answers.SHORT,
        answers.PAIR,
        answers.NEGAMAX,
        answers.BY_WINNER,
        answers.MEMO + answers.LOOP,
    ],
)
@pytest.mark.parametrize("keep_source", [True, False])
def test_every_style_enters_the_same_ten_nodes(source, keep_source):
    recording = trace(define(source, keep_source=keep_source), BOARD)
    assert (recording.value, recording.nodes) == (1, 10)
    assert [leaf.score() for leaf in recording.leaves] == [1, -1, 1, -1, 1]
    steps = steps_of(recording)
    assert len({step.call.node for step in steps}) == 10
    assert steps[-1].sentence == "The first call returns `1`: that is its answer."


@pytest.mark.parametrize(
    ("branches", "value", "reached"),
    [
        ([[3, 12, 8], [2, 4, 6], [14, 5, 2]], 3, [3, 12, 8, 2, 14, 5, 2]),
        ([[[3, 5], [6, 9]], [[1, 2], [0, -1]]], 5, [3, 5, 6, 1, 2]),
    ],
)
def test_textbook_cuts(branches, value, reached):
    recording = trace(alphabeta, Tree(branches))
    assert (recording.value, [leaf.score() for leaf in recording.leaves]) == (value, reached)


def test_a_heuristic_called_on_children_is_no_visit():
    ordered = answers.edit(
        answers.ALPHABETA, "in p.moves()", "in sorted(p.moves(), key=lambda m: guess(p.play(m)))"
    )
    search = define("def guess(child):\n    return 0\n" + ordered)
    assert trace(search, BOARD).nodes == trace(alphabeta, BOARD).nodes == 6


def test_a_search_reached_through_an_argument_is_followed():
    assert trace(best_move, BOARD, minimax).nodes == 10


def test_a_learners_own_game_is_not_mistaken_for_the_search():
    class Countdown(int):
        turn = property(lambda self: "XO"[self % 2])

        def moves(self):
            return [1, 2][: self + 0]

        def play(self, move):
            return Countdown(self - move)

        def score(self, player="X"):
            return 0

    assert trace(minimax, Countdown(4)).nodes == trace(minimax, Nim(4)).nodes == 12


def test_sentences_for_plain_recursion():
    double = define("""
        def double(n):
            if n == 0:
                return 0
            rest = double(n - 1)
            return rest + 2
    """)
    assert [(step.line, step.sentence) for step in steps_of(trace(double, 1))] == [
        (1, "`double(1)` begins, with variables of its own."),
        (2, "`n == 0` is false."),
        (4, "`double(1)` needs the answer to `double(0)`, so it waits."),
        (1, "`double(0)` begins, with variables of its own."),
        (2, "`n == 0` is true."),
        (3, "`double(0)` hands `0` back to the call that was waiting."),
        (4, "`rest` is now `0`."),
        (5, "The first call returns `2`: that is its answer."),
    ]


def test_an_exception_ends_the_story_on_the_learners_line():
    recording = trace(define(answers.edit(answers.LOOP, "min(values)", "min(valves)")), BOARD)
    last = steps_of(recording)[-1]
    assert recording.value is None and not recording.visits[0].returned
    assert (last.kind, last.line) == ("end", 9) and "valves" in last.sentence


def test_a_large_run_stops_at_its_limit_and_says_so():
    recording = trace(minimax, Board(), limit=2000)
    assert (recording.nodes, recording.value) == (2000, None)
    assert "limit of 2,000 nodes" in repr(recording)
    assert "The stepper stops here" in steps_of(recording)[-1].sentence
    with pytest.raises(ValueError, match="fuller board"):
        count_nodes(minimax, Board((4, 4), 4), seconds=0.1)


PLACES = """
def search(cells):
    if DEBUG:
        input("Go on?")
    for cell in range(3):
        if not cells[cell]:
            after = cells.copy()
            place(after, cell)
            search(after)
DEBUG = False
def ask():
    return int(input("Taken. Where? "))
def place(cells, cell):
    if not cells[cell]:
        cells[cell] = 1
        return
"""


@pytest.mark.parametrize(
    "again",
    [
        "    place(cells, int(input('Taken. Where? ')))",
        "    place(cells, ask())",
        "    for c in cells:\n        print(c)\n    cell = input()\n    place(cells, int(cell))",
    ],
)
def test_a_helper_that_asks_again_is_no_node(again):
    scope = {}
    exec(compile(PLACES + again, "game.py", "exec"), scope)
    assert trace(scope["search"], [0, 0, 0]).nodes == 1 + 3 + 6 + 6


def test_an_error_that_passes_through_a_call_is_no_return():
    def search(board):
        try:
            return [search(board.play(move)) for move in board.moves()] or 1 / 0
        finally:
            board = None

    recording = trace(search, Board.parse("XOX/OXO/O.."))
    assert [node.returned for node in recording.visits] == [False] * 3
