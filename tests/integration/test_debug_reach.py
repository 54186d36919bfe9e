"""Programs whose move lies behind a menu, a wait or an odd board."""

import pytest
from own_program import GAME, HASTY, RULES, WINNER, assert_sound, diagnosis

from ttt_teach import debug
from ttt_teach.debugging.geometry import measures_of

FIRST_FREE = f"""{WINNER}
def tell(text):
    print(text)


def reply(board):
    return board.index(" ")
"""
FAIR = """
def play():
    board = [" "] * 9
    while not winner(board) and " " in board:
        cell = int(input("Your cell, 0 to 8: "))
        if board[cell] == " ":
            board[cell] = "X"
            if " " in board and not winner(board):
                board[choose(board)] = "O"
"""
PYGAME = """
import pygame

screen = pygame.display.set_mode((900, 900))
board, is_its_turn, since, has_begun = [" "] * 9, False, 0, {has_begun}
left, right = pygame.Rect(295, 0, 10, 900), pygame.Rect(595, 0, 10, 900)
while True:
    if not has_begun:
        pygame.draw.rect(screen, "red", (400, 400, 2, 2))
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN and not is_its_turn:
            x, y = event.pos
            cell = y // 300 * 3 + {column}
            if has_begun and board[cell] == " " and not winner(board):
                board[cell], is_its_turn, since = "X", True, pygame.time.get_ticks()
            has_begun |= x == y == 401
    if is_its_turn and {waited} and " " in board and not winner(board):
        board[choose(board)], is_its_turn = "O", False
"""


def assert_seen_to_lose(report):
    assert [(seat.beatable, bool(seat.replayed)) for seat in report.seats] == [(True, True)]


@pytest.mark.parametrize(
    "test", ["word.strip() in PASSWORDS", "word == PASSWORDS[1]", "GAMES.get(word) and GAMES[word]"]
)
def test_a_menu_is_given_the_words_that_it_compares_with(tmp_path, test):
    words = 'PASSWORDS = ["begin", "commence"]\nGAMES = {"begin": True}\n'
    menu = f'\nwhile True:\n    word = input("> ")\n    if {test}:\n        play()\n'
    assert_seen_to_lose(diagnosis(tmp_path, words + HASTY + FAIR + menu))


def test_a_long_introduction_does_not_use_up_the_turns_of_rules(tmp_path):
    pages = '\nfor page in range(12):\n    tell(page)\n    input("Press Enter")\nplay()\n'
    report = diagnosis(tmp_path, FIRST_FREE + FAIR.replace("choose", "reply") + pages)
    assert_seen_to_lose(report)
    assert report.function == "reply"


def test_a_game_that_opens_is_not_taken_for_its_own_player(tmp_path):
    game = """
class Game:
    def __init__(self):
        self.board = [" "] * 9

    def move(self):
        self.board[reply(self.board)] = "O"

    def run(self):
        while True:
            self.move()
            while self.board[cell := int(input("Your cell, 0 to 8: "))] != " ":
                pass
            self.board[cell] = "X"
            if winner(self.board) or self.board.count(" ") < 2:
                return

Game().run()
"""
    report = diagnosis(tmp_path, FIRST_FREE + game)
    assert_seen_to_lose(report)
    assert report.function == "Game.move"


def test_the_loop_may_pick_from_a_list_of_scored_moves(tmp_path):
    scored = """
def scored(board, mark):
    found = []
    for cell in [cell for cell in range(9) if board[cell] == " "]:
        after = [*board[:cell], mark, *board[cell + 1 :]]
        is_over = winner(after) or " " not in after
        below = [] if is_over else scored(after, "XO"[mark == "X"])
        found.append((-max(below)[0] if below else int(bool(winner(after))), cell))
    return found

algorithm = scored
"""
    turn = 'moves = algorithm(board, "O")\n        moves.sort()\n        board[moves[-1][1]] = "O"'
    game = GAME.replace('board[choose(board)] = "O"', turn)
    assert_sound(diagnosis(tmp_path, WINNER + scored + game))


def test_a_dict_may_hold_the_turn_beside_its_cells(tmp_path):
    text = (RULES + GAME).replace('" " not in board', '" " not in board.values()')
    text = text.replace('" " in board', '" " in board.values()')
    text = text.replace('[" "] * 9', 'dict.fromkeys(range(9), " ") | {"next": "person"}')
    assert_sound(diagnosis(tmp_path, text))


def test_three_rows_of_padded_marks_are_one_board(tmp_path):
    game = """
def move(row1, row2, row3):
    return choose([cell.strip(" .") or " " for cell in row1 + row2 + row3])

def play():
    rows = [[" . "] * 3 for _ in range(3)]
    for _ in range(4):
        while rows[(cell := int(input("Your cell, 0 to 8: "))) // 3][cell % 3] != " . ":
            pass
        rows[cell // 3][cell % 3] = " X "
        cell = move(*rows)
        rows[cell // 3][cell % 3] = " O "

play()
"""
    text = RULES + game
    (seat,) = diagnosis(tmp_path, text, function="move").seats
    assert (seat.beatable, seat.seat.symbols) == (False, {"X": " X ", "O": " O "})


@pytest.mark.parametrize(
    "change",
    [
        {"column": "[x < left.centerx, x < right.centerx, x > right.x].index(True)"},
        {"waited": "pygame.time.get_ticks() - since > 500"},
        {"has_begun": False},
    ],
    ids=["rectangles", "a wait", "a small button"],
)
def test_a_pygame_window_is_played(tmp_path, change):
    game = PYGAME.format(**{"column": "x // 300", "waited": True, "has_begun": True} | change)
    report = diagnosis(tmp_path, HASTY + game)
    assert_seen_to_lose(report)


def test_a_button_may_be_a_picture_that_is_placed_by_its_centre(tmp_path):
    menu = """
import pygame

pygame.display.set_mode((1200, 1200))
place = pygame.image.load("play.png").get_rect(center=(700, 900))
while True:
    clicks = [event.pos for event in pygame.event.get() if event.type == pygame.MOUSEBUTTONDOWN]
    if any(place.left < x < place.right and place.top < y < place.bottom for x, y in clicks):
        break
play()
"""
    assert_seen_to_lose(diagnosis(tmp_path, HASTY + FAIR + menu))


def test_a_rectangle_may_be_given_as_two_pairs():
    assert measures_of(((10, 20), (30, 40))) == measures_of((10, 20, 30, 40))
    assert measures_of((10, 20, 30, 40))["center"] == (25, 40)
    assert measures_of(("left", 20, 30, 40)) == {}


POLLING = """
import tkinter

root, board = tkinter.Tk(), [" "] * 9

def click(cell):
    if board[cell] == " ":
        board[cell] = "X"

for cell in range(9):
    tkinter.Button(root, command=lambda cell=cell: click(cell))
while " " in board and not winner(board):
    if board.count("X") > board.count("O"):
        board[choose(board)] = "O"
    root.update()
"""


def test_a_tkinter_window_may_be_updated_by_the_programs_own_loop(tmp_path):
    assert_seen_to_lose(diagnosis(tmp_path, HASTY + POLLING))


def test_a_destroyed_button_is_not_pressed_in_such_a_loop(tmp_path):
    touch = f"pathlib.Path({str(tmp_path / 'pressed')!r}).touch"
    gone = f"import pathlib\ntkinter.Button(root, command={touch}).destroy()\n"
    assert_seen_to_lose(
        diagnosis(tmp_path, HASTY + POLLING.replace("def click", f"{gone}def click"))
    )
    assert not (tmp_path / "pressed").exists()


def test_an_experiment_in_an_imported_module_is_passed_over(tmp_path):
    (tmp_path / "brain.py").write_text(HASTY + '\nprint(choose(list("XOX O    ")))\n')
    menu = '\nif input("Play? (y/n) ") == "y":\n    play()\n'
    (tmp_path / "main.py").write_text("from brain import choose, winner\n" + FAIR + menu)
    report = debug(tmp_path / "main.py")
    assert_seen_to_lose(report)
    assert (report.seats[0].mark, report.seats[0].first) == ("O", False)


def test_a_setting_of_the_opening_move_alone_is_not_held_against_it(tmp_path):
    game = """
def move(board, is_new):
    best = choose(board)
    return board.index(" ") if is_new else best

board, is_new = [" "] * 9, True
while True:
    board[move(board, is_new)], is_new = "O", False
    if winner(board) or " " not in board:
        break
    while board[cell := int(input("Your cell, 0 to 8: "))] != " ":
        pass
    board[cell] = "X"
    if winner(board):
        break
"""
    assert_sound(diagnosis(tmp_path, RULES + game, function="move"))


def test_lots_that_can_never_come_out_free_are_not_waited_for(tmp_path):
    corners = """
import random

def choose(board):
    while board[cell := random.choice([0, 2, 6, 8])] != " ":
        pass
    return cell
"""
    report = diagnosis(tmp_path, WINNER + corners + FAIR + "\nplay()\n", seconds=20)
    assert not report.seats[0].stuck_at
    assert "still drawing lots" in repr(report)
    assert report.causes[0].function == "choose"


def test_a_player_that_draws_many_lots_for_every_move_is_not_given_up_on(tmp_path):
    busy = """
import random

def choose(board):
    for _ in range(10_100):
        random.randrange(9)
    return board.index(" ")
"""
    report = diagnosis(tmp_path, WINNER + busy + FAIR + "\nplay()\n", seconds=5)
    assert not any(seat.failures for seat in report.seats)
    assert "still drawing lots" not in repr(report)


def test_a_window_has_an_event_in_its_first_frame(tmp_path):
    game = PYGAME.format(column="x // 300", waited="event", has_begun=True)
    game = game.replace("if is_its_turn and event", "if event and is_its_turn")
    assert_seen_to_lose(diagnosis(tmp_path, HASTY + game))


def test_a_guess_proves_nothing_if_its_game_crashes_before_anyone_plays(tmp_path):
    report = diagnosis(tmp_path, HASTY + FAIR.replace('[" "] * 9', "missing") + "\nplay()\n")
    assert report.seats[0].game
    assert {seat.beatable for seat in report.seats} == {None}


def test_of_two_games_that_nothing_starts_the_one_that_searches_is_played(tmp_path):
    game = """
class {name}:
    def start(self):
        board = [" "] * 9
        while not winner(board) and " " in board:
            if board[cell := int(input("Your cell, 0 to 8: "))] == " ":
                board[cell] = "X"
                if " " in board and not winner(board):
                    board[{player}(board)] = "O"
"""
    easy = 'def reply(board):\n    return board.index(" ")\n'
    games = game.format(name="Easy", player="reply") + game.format(name="Hard", player="choose")
    assert_sound(diagnosis(tmp_path, RULES + easy + games))
