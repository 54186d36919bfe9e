"""Three hints an exercise: a question, then the idea, then the outline."""

HINTS = {
    "outcome": (
        "There are four possible answers. A full board can also hold a win: which of the two "
        "should you look for first?",
        "`for a, b, c in LANES:` gives you the three cell numbers of each lane, and `cells[a]` "
        'is the mark in the first. Three equal marks win, unless they are all `"."`.',
        "In the loop, return the mark of a winning lane. After the loop, nobody has won: return "
        '`"draw"` if no `"."` is left in `cells`, and `None` otherwise.',
    ),
    "winning_moves": (
        "You do not have to look at lanes. What could you learn by trying a move?",
        "`board.play(move)` leaves `board` as it was, so you can try every move from it. Each "
        "new board has a `.winner`.",
        "Start with an empty list. For each move in `board.moves()`, append the move if the "
        "board after it has a winner. Return the list.",
    ),
    "count_orders": (
        "Once the first of 4 cells is filled, what problem is left? How many ways were there to "
        "choose that first cell?",
        "With no cell to fill there is exactly one thing you can do: nothing. So the base case "
        "is `n == 0`, and its answer is 1.",
        "Stop at 0. Otherwise ask `count_orders` about one cell fewer, and multiply by `n`.",
    ),
    "count_games": (
        "If the three moves from a position led to 1, 2 and 2 games, how many games would there "
        "be from the position itself?",
        "A finished position counts as one game: the one that has just been played.",
        "Start from `longest_game`. Change what a finished game returns, call `count_games` on "
        "each child, and combine with `sum`. Add nothing for the move itself.",
    ),
    "count_wins": (
        "Only one of the four parts of `count_games` has to think differently. Which?",
        "A finished game counts 1 if `position.winner` is that player. Otherwise it counts 0.",
        "Copy `count_games`, change the base case, and make the recursive call "
        "`count_wins(child, player)`, so that every call knows whose wins to count.",
    ),
    "lane_value": (
        "Which kind of lane is worth nothing, whatever else is on it? `marks.count(player)` "
        "counts the player's marks for you.",
        'The opponent is `"O"` if `player` is `"X"`, and `"X"` otherwise. Test for the '
        "opponent's mark first, and for two of the player's own next.",
        "Return 0 if the opponent's mark is in `marks`. Return 10 if the player's mark is there "
        "twice. Otherwise return 1 plus the number of the player's marks.",
    ),
    "lane_scores": (
        "Solve it for one cell first. `board.lanes_through(cell)` gives the strings that your "
        "`lane_value` takes.",
        "For each cell, make two lists of lane values: one for `board.turn`, one for the other "
        "player. A list with a 10 in it is worth exactly 10. Any other is worth its sum.",
        "Start with `scores = {}`. For each cell in `board.moves()`, set `scores[cell]` to a "
        "pair: what the mover's list is worth, and minus what the other list is worth.",
    ),
    "fork_moves": (
        "Play a move, then score the new board. Whose turn is it there, and which number marks a "
        "cell that this player must block?",
        "On the board after the move, each cell with a min value of -10 is one of the mover's "
        "threats. A move that ends the game leaves no cells to score.",
        "For each move, count the cells of `lane_scores(board.play(move))` whose second number "
        "is -10. Keep the move if there are two or more.",
    ),
    "minimax": (
        "It has the shape of `count_games`. What is a finished game worth, and what do you do "
        "with the children's values in place of adding them?",
        "A finished game is worth `position.score()`. Otherwise the player to move chooses among "
        "the children's values, and `position.turn` says who that is.",
        "Stop if there are no moves. Collect `minimax(position.play(move))` for every move in a "
        "list. After the loop, return the list's `max` on X's turn and its `min` on O's.",
    ),
    "best_move": (
        "`search(position.play(move))` is the value of a move. Does O like the same values as X?",
        "This function does not call itself. Keep the moves and their values in two lists, in "
        "the same order, so that a value leads you back to its move.",
        "Find the best value with `max` or `min`, by `position.turn`. `values.index(best)` is "
        "its place in the list. Return the move in that place.",
    ),
    "good_moves": (
        "How does the value after a good move compare with the value before it?",
        "A position is worth what its best move is worth. So a move is good if the value stays "
        "the same, whoever is to move.",
        "Work out `minimax(position)` once. Return a list of the moves for which "
        "`minimax(position.play(move))` equals it.",
    ),
    "weighted_minimax": (
        "Start from `minimax`. Which line decides what a finished game is worth, and how does "
        "that line learn how deep it is?",
        "Each child is one move deeper than its parent, so pass it `depth + 1`. A draw is worth "
        "0 at any depth.",
        "A finished game is worth `position.score()` times `10 - depth`: that covers both "
        "winners and the draw. Check that the recursive call names `weighted_minimax`.",
    ),
    "moves_to_win": (
        "`weighted_minimax` has already counted the moves. Where has it put the count?",
        "A value of 7 is a win for X in 3 moves, and -7 is a win for O in 3 moves.",
        "Return `None` for a value of 0. Otherwise take the value's `abs` away from 10.",
    ),
    "alphabeta": (
        "Start from a minimax that keeps a running `best`. It has to know its best value inside "
        "the loop, because that is where it may stop.",
        "Pass `alpha` and `beta` to every child. After each child, X may raise `alpha` to its "
        "best so far, or O may lower `beta` to its best so far.",
        "Start `best` at `-inf` for X and `inf` for O. In the loop: get the child's value, update "
        "`best`, update the mover's end of the window, and `break` if `alpha >= beta`. Then "
        "return `best`.",
    ),
    "memo_minimax": (
        "Two things are new: something to do before searching, and something to do after.",
        "`position in table` asks whether it is known, and `table[position] = value` stores it. "
        "Every recursive call has to be handed the same table.",
        "Make a table if there is none. Return the stored value if there is one. Otherwise work "
        "the value out as minimax does, store it, and return it.",
    ),
    "canonical": (
        "A board and its mirror image have the same eight images, in another order. How can you "
        "pick one from a list so that the order does not matter?",
        "Strings compare in alphabetical order, so `min` and `max` work on a list of them.",
        "Build the list of `image(board.cells, symmetry)` for each symmetry, and return its `min`.",
    ),
    "evaluate": (
        "Which lanes count for X, which for O, and which for nobody?",
        'A lane counts for X if `"O" not in marks`, and then adds `marks.count("X") ** 2`. An '
        "empty lane adds 0 either way.",
        "Keep a total over `board.lane_marks()`: add X's squares, and take away O's. Return "
        "`total / (abs(total) + 10)`.",
    ),
    "depth_limited": (
        "There are now two reasons to stop. If the game ends just as the depth runs out, which "
        "should win: the fact or the guess?",
        "`depth` counts down, so each child gets `depth - 1`. It gets `estimate` too, with no "
        "brackets after it.",
        "Copy `alphabeta`. Multiply a finished game's score by `1 + depth`. After that test, "
        "return `estimate(position)` if `depth` is 0. Mend the recursive call.",
    ),
    "maxn": (
        "Nobody minimises. Each child gives a dictionary: which of its numbers does the player to "
        "move care about?",
        "At the end, build `{player: position.score(player)}` for each of `position.players`. "
        "Higher up, return one child's whole dictionary, unchanged.",
        "Collect `maxn(child)` for every move. Return the one whose entry for `position.turn` is "
        "highest: `max` with a `key` does that.",
    ),
    "expected_backup": (
        "There are three cases: the game is over, it is the player's turn, or it is not. There is "
        "no recursion: where do the children's chances come from?",
        "`chances[board.play(move)]` is the chance after a move, and `habits[move]` is how likely "
        "the opponent is to make it.",
        "A finished game is worth 1 if `board.winner == player`, else 0. On the player's turn take "
        "the highest chance. Otherwise add up each chance times its habit.",
    ),
    "mutate": (
        "The parent has to survive, in case the child is worse. What should you do first?",
        "`dict(policy)` makes a copy. `dice.random() < rate` is true with probability `rate`, and "
        "`dice.choice(some_list)` picks one item.",
        "Copy the policy. For each board, roll the dice, and if they say so give the copy a random "
        "one of `board.moves()`. Return the copy.",
    ),
    "select": (
        "Policies cannot be compared with `<`. What else could you sort?",
        "`sorted(range(len(scores)), key=lambda place: scores[place])` lists the places from the "
        "lowest score to the highest.",
        "Sort the places with `reverse=True`, take the first `keep`, and return the members there.",
    ),
    "td_choose": (
        "Decide first whether to explore. What do you return in each case, besides the move?",
        "`dice.random() < exploration` decides it. The value of a move is "
        "`values[board.play(move)]`, and high is good in either seat.",
        "If exploring, return `dice.choice(board.moves()), True`. Otherwise return the move with "
        "the highest value, and `False`.",
    ),
    "td_update": (
        "A path of four boards has three steps. For each, which board changes, and whose entry in "
        "`explored` decides whether it does?",
        "The step from `path[i]` to `path[i + 1]` counts unless `explored[i + 1]` is true.",
        "For each `i` in `range(len(path) - 1)` that counts, add to `values[path[i]]` the step "
        "times the gap up to `values[path[i + 1]]`. Return nothing.",
    ),
    "ucb": (
        "One case has to be dealt with before any dividing. Which?",
        "`sqrt`, `log` and `inf` come from `math`. The average is `points / visits`.",
        "Return `inf` for no visits. Otherwise add the average and the square root of "
        "`2 * log(parent_visits) / visits`.",
    ),
    "encode": (
        "It is three lists joined with `+`. How long is each?",
        '`int(mark == "X")` is 1 for an X and 0 for anything else.',
        "Make one list over `board.cells` for X and one for O. Add a list of one 1 or 0.",
    ),
    "order_moves": (
        "Which cells did the heat map of the empty board like most, in the lesson on lanes?",
        "Try the centre, then the corners, then the edges. Leave out the cells that are taken.",
        "Write the nine cells in a list in your order. Return those of them that are in "
        "`board.moves()`.",
    ),
}
