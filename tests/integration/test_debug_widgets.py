"""Windows made of the program's own classes, and buttons and keys that are easy to miss."""

import pytest
from own_program import HASTY, RULES, WINNER, assert_sound, diagnosis

from ttt_teach.debugging.program import Program
from ttt_teach.debugging.watching import watched_seats

BOARD_IN_THE_WINDOW = """
import tkinter as tk


class App(tk.Tk):
    def __init__(self):
        super().__init__()
        self.board = [" "] * 9
        for cell in range(9):
            tk.Button(self, command=lambda cell=cell: self.click(cell)).pack()

    def free(self):
        return [] if winner(self.board) else [c for c in range(9) if self.board[c] == " "]

    def after_a_move(self, cell, mark):
        self.board[cell] = mark
        other = "XO"[mark == "X"]
        values = [self.after_a_move(each, other) for each in self.free()]
        value = -max(values) if values else int(winner(self.board) == mark)
        self.board[cell] = " "
        return value

    def reply(self):
        return max(self.free(), key=lambda cell: self.after_a_move(cell, "O"))

    def click(self, cell):
        if cell in self.free():
            self.board[cell] = "X"
            if self.free():
                self.board[self.reply()] = "O"


App().mainloop()
"""
OWN_BUTTONS = """
import tkinter as tk


class Cell(tk.Button):
    def __init__(self, window, cell):
        super().__init__(window, command=self.click)
        self.cell = cell

    def click(self):
        board = self.master.board
        if board[self.cell] == " " and not winner(board):
            board[self.cell] = "X"
            if " " in board and not winner(board):
                board[choose(board)] = "O"


root = tk.Tk()
root.board = [" "] * 9
for cell in range(9):
    Cell(root, cell).pack()
root.mainloop()
"""
FOUND_AGAIN = """
import customtkinter as tk

root, board = tk.CTk(), [" "] * 9


def click(button):
    if board[cell := buttons.index(button)] == " " and not winner(board):
        board[cell] = "X"
        if " " in board and not winner(board):
            root.grid_slaves(*divmod(move := choose(board), 3))[0].configure(text="O")
            board[move] = "O"


buttons = [tk.CTkButton(root) for _ in range(9)]
for cell, button in enumerate(buttons):
    button.configure(command=lambda button=button: click(button))
    button.grid(row=cell // 3, column=cell % 3)
root.mainloop()
"""
PYGAME = """
import pygame

screen, board, has_begun, name = pygame.display.set_mode((300, 400)), [" "] * 9, False, ""
while not winner(board) and " " in board:
    for event in pygame.event.get():
        if not has_begun:
            name += event.unicode if event.type == pygame.KEYDOWN else ""
            has_begun = {begins}
        elif event.type == pygame.MOUSEBUTTONDOWN and event.pos[1] < 300:
            if board[cell := event.pos[1] // 100 * 3 + event.pos[0] // 100] == " ":
                board[cell] = "X"
                if " " in board and not winner(board):
                    board[choose(board)] = "O"
"""
ZELLE = """
from graphics import GraphWin, Point, Rectangle

window, board = GraphWin("Game", 300, 300), [" "] * 9
edges = 0, 100, 200
squares = [Rectangle(Point(x, y), Point(x + 99, y + 99)) for y in edges for x in edges]
while not winner(board) and " " in board:
    at = window.getMouse()
    for cell, square in enumerate(squares):
        is_hit = square.getP1().x <= at.x <= square.getP2().x
        if is_hit and abs(square.getCenter().getY() - at.y) < 50 and board[cell] == " ":
            board[cell] = "X"
            if " " in board and not winner(board):
                board[choose(board)] = "O"
"""
WINDOWS = {
    "squares of Zelle's": ZELLE,
    "own buttons": OWN_BUTTONS,
    "an old call of the base": OWN_BUTTONS.replace(
        "super().__init__(", "tk.Button.__init__(self, "
    ),
    "buttons that are found again": FOUND_AGAIN,
    "a menu below the board": PYGAME.format(
        begins="event.type == pygame.MOUSEBUTTONDOWN and event.pos[1] > 300"
    ),
    "a name to type": PYGAME.format(begins="name and event.key == pygame.K_RETURN"),
    "a key that is held": PYGAME.format(begins="pygame.key.get_pressed()[pygame.K_UP] is True"),
}


def test_a_board_that_the_window_itself_holds_is_no_secret_to_the_memory(tmp_path):
    report = diagnosis(tmp_path, WINNER + BOARD_IN_THE_WINDOW)
    assert_sound(report)
    assert not report.seats[0].seat.moment.run.program.has_unseen_state


@pytest.mark.parametrize("window", WINDOWS)
def test_a_fault_is_seen_in_a_real_game(tmp_path, window):
    report = diagnosis(tmp_path, HASTY + WINDOWS[window])
    assert (report.seats[0].beatable, report.causes[0].function) == (True, "minimax")
    assert report.seats[0].replayed


def test_buttons_are_told_apart_by_their_place_and_in_a_list(tmp_path):
    scope = diagnosis(tmp_path, RULES + FOUND_AGAIN).seats[0].seat.moment.function.__globals__
    buttons = scope["buttons"]
    assert [*map(buttons.index, buttons)] == [*range(9)]
    assert [id(button) for button in scope["root"].grid_slaves(1, 2)] == [id(buttons[5])]


def test_a_clock_ticks_only_so_often_between_two_clicks(tmp_path):
    clock = "def tick():\n    ticks.append(1)\n    root.after(9, tick)\nticks = []\ntick()\n"
    text = RULES + OWN_BUTTONS.replace("root.mainloop()", clock + "root.mainloop()")
    (path := tmp_path / "game.py").write_text(text)
    run = watched_seats(Program(path), None, 60)[1][0]
    assert 0 < len(run.modules["__main__"].ticks) < 200 * run.visitor.actions
