import pytest
from learner import define

from ttt_teach import Board, Nim, best_move, lane_player, play, watch


def click(table, move):
    position = table.session.position
    table.receive({"ply": len(table.session.moves), "choice": position.moves().index(move)})


def test_a_game_with_undo_restart_and_a_change_of_side():
    table = play(lane_player)
    for move in (0, 8, 6, 7):
        click(table, move)
    assert table.field.view["status"] == "X has won."
    table.undo.click()
    assert table.session.moves == [0, 4, 8, 2, 6, 3]
    table.restart.click()
    assert table.session.moves == [] and table.undo.disabled
    table.side.value = "O"
    assert table.field.view["status"] == "X played cell 4. Your move, as O."


def test_a_second_click_on_the_same_position_is_dropped():
    table = play(lane_player)
    table.receive({"ply": 0, "choice": 0})
    table.receive({"ply": 0, "choice": 1})
    assert table.session.moves == [0, 4]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / 0", "line 2, in mine: return 1 / 0"),
        ("return 0", "already taken"),
        ("pass", "`return` missing"),
        ("while True: pass", "within 0.2 seconds"),
    ],
)
def test_a_bad_player_gets_a_message_and_the_game_is_kept(body, message):
    table = play(define(f"def mine(board):\n    {body}"), seconds=0.2)
    click(table, 0)
    assert message in table.field.view["problem"]
    assert (table.session.moves, table.go.description) == ([0], "Ask again")
    table.undo.click()
    assert table.field.view["open"] and not table.field.view["problem"]


def test_move_values():
    table = play(best_move, Board().play(0))
    table.values.value = True
    assert [b["value"] for b in table.field.view["buttons"]] == ["", *["+1"] * 3, "0", *["+1"] * 4]


def test_watching_moves_on_ticks_only_while_it_runs():
    table = watch(best_move, best_move, Nim(4), pause=0.5)
    table.receive({"ply": 0})
    assert table.session.moves == []
    table.go.click()
    assert table.field.view["tick"] == 500
    for ply in range(3):
        table.receive({"ply": ply})
    assert table.field.view["status"].endswith("X has won.") and table.field.view["tick"] is None


def test_a_move_in_place_of_a_player_is_refused():
    with pytest.raises(TypeError, match="no brackets"):
        play(lane_player(Board()))
