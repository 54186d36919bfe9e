"""The mistakes that only a whole program can make, and those of `check` as they apply to one."""

from dataclasses import replace

from ttt_teach.checking import general
from ttt_teach.checking.mistake import Mistake
from ttt_teach.exercises import searches

wrong_choice = Mistake(
    "wrong-choice",
    "The search gives the right values, and the move is not picked by them. Which value is best "
    "for the program, and is it that value's move that comes out?",
)
wrong_side = Mistake(
    "wrong-side",
    "It makes a trial move for the player whose turn it is not. Who has just moved, and how does "
    "the next call learn whose turn it is?",
)
stops_early = Mistake(
    "stops-early",
    "It stops looking before the game is over, so it cannot see what comes later. If that is "
    "meant, as an easier level, nothing is wrong. To be unbeatable it has to look to the end.",
)
move_not_undone = Mistake(
    "move-not-undone",
    "A trial move stays on the board, so the next one is played on top of it. Is the cell emptied "
    "again on every path, or does each move get a copy of its own, rows and all?",
)
winner_not_undone = Mistake(
    "winner-not-undone",
    "A trial move is taken back, but the win that it made is still on record, so every later "
    "board seems to be won. What else did making the move change?",
)
list_changed_in_loop = Mistake(
    "list-changed-in-loop",
    "The loop goes through a list that is changed as it goes, so some moves are skipped and "
    "others are tried twice. Could it go through a copy?",
)
shared_variable = Mistake(
    "shared-variable",
    "Every call writes to this same variable, so a deeper call changes it behind the "
    "back of the one above. Could each call have its own, and hand it on or return it?",
)
wrong_board = Mistake(
    "wrong-board",
    "It is given one board and looks at another, which does not have the trial moves. Which name "
    "holds the board that this call is about?",
)
wrong_blank = Mistake(
    "wrong-blank",
    "This is not what the board holds for an empty cell, and Python sees the difference. What is "
    "in each cell when the game begins?",
)
taken_cell = Mistake(
    "taken-cell",
    "A trial move goes on a cell that has a mark already. Where does the list of moves come from, "
    "and is it made afresh for this board?",
)
tie_with_a_bound = Mistake(
    "tie-with-a-bound",
    "Once a best move is known, alpha-beta only says that a later one is no better. So an equal "
    "value may hide a worse move. May a tie replace the best? Lesson 05 shows such bounds.",
)
place_for_cell = Mistake(
    "place-for-cell",
    "It finds where the best score stands in a list, and takes that place for the cell. The list "
    "leaves out the taken cells. Which move did that score belong to?",
)
zero_is_false = Mistake(
    "zero-is-false",
    "Python counts 0 as false, so this test takes a move in row, column or cell 0 for no move. "
    "What does the function return when there really is none?",
)
no_value = Mistake(
    "no-value",
    "This name has no value when the line runs. Is it spelt as it is elsewhere, and is it set or "
    "imported on every way to this line?",
)
move_not_played = Mistake(
    "move-not-played",
    "It finds a move here, and the game does something else. Follow the lines from this one: "
    "which cell is written, with which mark, and whose turn is it then?",
)
no_search = Mistake(
    "no-search",
    "It chooses by rules or scores and does not look ahead, so no one line is at fault: this is "
    "only where its rules give out. Lesson 02 shows why they do, and lesson 03 how to search.",
)
random_games = Mistake(
    "random-games",
    "It scores each move by random games, in which the other player mostly overlooks a win. So "
    "even with no slip in them, it can lose to a person. Does each game start from this move, "
    "change sides and stop at a win? A search would need no luck.",
)
skips_search = Mistake(
    "skips-search",
    "This move is made without the search, and one careless move is enough to lose. Could the "
    "search choose it too?",
)
tenth_move = Mistake(
    "tenth-move",
    "The game goes on when the board is full. Who makes the ninth move, and is there a test for a "
    "draw between that move and this line?",
)
plays_on = Mistake(
    "plays-on",
    "The game goes on after it has been won. Is there a test for a win between the program's "
    "move and the person's next one?",
)
MISTAKES = (
    wrong_choice,
    wrong_side,
    stops_early,
    move_not_undone,
    winner_not_undone,
    list_changed_in_loop,
    shared_variable,
    wrong_board,
    wrong_blank,
    taken_cell,
    tie_with_a_bound,
    place_for_cell,
    zero_is_false,
    no_value,
    move_not_played,
    no_search,
    random_games,
    skips_search,
    tenth_move,
    plays_on,
)


def _asking(mistake: Mistake, question: str) -> Mistake:
    """Keep what a mistake is, and ask a question that does not rest on the course's `Board`."""
    return replace(mistake, nudge=f"{mistake.nudge.partition('. ')[0]}. {question}")


same_position = _asking(general.same_position, "Is the move made before the search is called?")
swapped_players = _asking(
    searches.swapped_players, "Whose win gets the high score, and who picks the highest?"
)
