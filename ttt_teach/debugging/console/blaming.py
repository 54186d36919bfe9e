"""The line behind a crash or a losing move that was seen at a program's own prompts."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from traceback import walk_tb

from ttt_teach.debugging import mistakes
from ttt_teach.debugging.cause import Cause, right_moves_on
from ttt_teach.debugging.console.exploring import Played, games_of
from ttt_teach.debugging.console.game import ConsoleGame, Turn, is_a_blunder
from ttt_teach.debugging.console.session import Line
from ttt_teach.running.code import error_text
from ttt_teach.running.guard import clock

SECONDS = 3
GAMES = 200  # whose lines are compared
FEWEST_TURNS = 10  # with fewer, as for a slow program, any line may seem to go with a blunder


def causes_at_the_console(played: Played) -> list[Cause]:
    """Return the line that crashed, and the rule that lost. A search gives no such sign."""
    causes = [_at_the_crash(game) for game in played.crashes[:1]]
    if played.defeat and not played.setup.searches:
        causes += _at_a_rule(played.defeat)
    return [replace(each, file=played.setup.program.file_of(each.code)) for each in causes]


def _at_the_crash(game: ConsoleGame) -> Cause:
    assert game.error
    frames = [(frame.f_code, line) for frame, line in walk_tb(game.error.__traceback__)]
    own = [line for line in frames if _is_own(game, line)]
    did = f"It fails with `{error_text(game.error)}`."
    board = game.turns[-1].board
    return Cause(None, *own[-1], board, did, right_moves_on(board, game.setup.label))


def _is_own(game: ConsoleGame, line: Line) -> bool:
    code = line[0]
    is_named = code.co_name == "<module>" or code.co_name[0] != "<"
    return is_named and bool(game.setup.program.file_of(code))


def _at_a_rule(defeat: ConsoleGame) -> list[Cause]:
    """Name the line of the losing turn that most often runs for a blunder, and for nothing else."""
    setup = replace(defeat.setup, is_traced=True)
    again = ConsoleGame(setup, [turn.step for turn in defeat.turns]).play(SECONDS)
    if not (blunder := again.blunder):
        return []
    games = [again, *islice(games_of(setup, clock() + SECONDS), GAMES)]
    # Other lines run at the end of a game, which would make these seem special.
    midway = [
        t for g in games for t in g.turns if t.move is not None and t.board.play(t.move).moves()
    ]
    turns = [*{(turn.board, turn.move): turn for turn in (*midway, blunder)}.values()]
    ran = _counts(turns)
    erred = _counts([turn for turn in turns if is_a_blunder(turn)])
    usual = {line for line, count in ran.items() if count > 0.9 * len(turns)}
    bystanders = usual | _for_a_cell(turns)
    lines = [line for line in blunder.lines if _is_own(again, line) and line not in bystanders]
    if not lines or blunder.move is None or len(turns) < FEWEST_TURNS:
        return []

    def suspicion(line: Line) -> tuple[float, bool]:
        """The game loop may run lines of its own after each rule."""
        name = line[0].co_name
        is_the_loop = name == "<module>" or setup.program.graph.leads_to_a_person(name)
        return erred[line] ** 2 / ran[line], not is_the_loop

    code, line = max(reversed(lines), key=suspicion)
    did = f"It plays {setup.label(blunder.move)}."
    due = right_moves_on(blunder.board, setup.label)
    return [Cause(mistakes.no_search, code, line, blunder.board, did, due)]


def _counts(turns: list[Turn]) -> Counter[Line]:
    return Counter(line for turn in turns for line in turn.lines)


def _for_a_cell(turns: list[Turn]) -> set[Line]:
    """Return the lines that only read or write a move: each cell has its own, in one function."""
    found: set[Line] = set()
    for cells in ([turn.step.cell for turn in turns], [turn.move for turn in turns]):
        own: dict[Line, int] = {}
        for cell in range(9):
            ran = _counts([turn for turn, each in zip(turns, cells, strict=True) if each == cell])
            elsewhere = _counts([t for t, each in zip(turns, cells, strict=True) if each != cell])
            own |= {line: cell for line in ran.keys() - elsewhere if ran[line] == cells.count(cell)}
        cells_served = Counter(code for code, _ in {(line[0], cell) for line, cell in own.items()})
        found |= {line for line in own if cells_served[line[0]] >= 6}
    return found
