"""The mistakes that checks can name, each with a nudge that gives no code away."""

NUDGES = {
    "missed-line": "It overlooks a row, a column or a diagonal. Which lane has won on this "
    "board, and does your code get as far as looking at exactly those three cells?",
    "blanks-as-line": "It takes three empty cells for three in a row. They are equal to each "
    "other, but who has won?",
    "full-before-won": "It calls a full board a draw before it has finished looking for a "
    "winner. The ninth move can win.",
    "no-draw": "It never reports a draw. What tells a game that is over with no winner from one "
    "that is still going?",
    "no-base-case": "It does not stop here, although the game is over: it goes on to look for "
    "moves. Does your test for the end cover wins and draws alike?",
    "no-alternation": "It chooses in the same direction for both players, as if they were on one "
    "team. What does the player to move on this board want?",
    "swapped-players": "It has the players the wrong way round. Values are counted from X's "
    "side: who likes them high?",
    "best-starts-at-zero": "Its best-so-far starts at 0, as if that much were always on offer. "
    "What happens when no move beats that?",
    "returns-in-loop": "It answers after the first move, and never weighs the others. When does "
    "it know enough to return? Look at the indentation.",
    "returns-last-score": "It answers with the value of the last move that it tried. What has "
    "become of the earlier ones by then?",
    "returns-move": "It returns a move. The call above it has to compare values: it needs to "
    "know how good the best move is, not which it is.",
    "mover-viewpoint": "It scores a finished game by whose turn it is. In this course every "
    "value is counted from X's side, whoever is to move.",
    "sums-children": "It adds up the values of the moves. But a player makes only one of them: "
    "which?",
    "same-position": "It calls itself on the very position that it was given, so the problem "
    "never gets smaller. `play` returns a new position: where does that go?",
    "always-maximises": "It picks the move that is best for X, even on O's turn. Which values "
    "does O like?",
    "returns-score": "It returns how good the best choice is. It has to say which choice that is.",
    "depth-ignored": "The depth does not reach the score, at least for one player. Does it grow "
    "with every move, and does every win use it?",
    "depth-same-sign": "The depth pushes X's wins and O's wins in the same direction. A late win "
    "should be closer to 0 than an early one, whoever wins.",
    "depth-outweighs-win": "The win is too small for the depth that is taken from it, so a late "
    "win looks like a draw or a loss. How deep can a game go?",
    "never-prunes": "It goes on trying moves when they can no longer matter. Does each player "
    "move their bound, and what happens when the bounds meet?",
    "bounds-not-passed": "A child starts with a fresh window, so it never learns what the players "
    "above it are already sure of. What does the recursive call hand down?",
    "wrong-bound": "Alpha and beta are mixed up, in an update, a test or the recursive call. "
    "Alpha is what X is sure of and beta is what O is sure of: who may move which, which one ends "
    "their loop, and in which order does a child get them?",
    "bound-cached-as-exact": "It remembers a result that was cut short, and later reuses it as "
    "the exact value. After a cut, a result is only a bound.",
    "assumes-perfect-opponent": "It takes the opponent's best move for granted, as minimax does. "
    "What do you know about how likely each move is?",
    "ignores-habits": "It treats all the opponent's moves as equally likely. Are they?",
    "averages-own-moves": "It averages over its own moves too. Which of them are up to chance?",
    "draw-counts-as-win": "A draw earns something. What is the chance of a win from a drawn board?",
    "changes-the-parent": "It writes in the policy that it was given. If the child turns out "
    "worse, what is left to go back to?",
    "illegal-mutation": "A new move is not legal on its board. Who knows which moves are?",
    "rate-misread": "It does not happen as often as the rate says. `dice.random()` lies between 0 "
    "and 1: how often is it below the rate, and is it drawn anew each time?",
    "keeps-the-worst": "It keeps the lowest scores. Which end of a sorted list is which?",
    "greedy-takes-lowest": "These values are the learner's own chances, in either seat. Does it "
    "ever want a low one?",
    "updates-after-exploring": "It learns from exploring moves too. Is a board to blame for a "
    "move that was made at random?",
    "skips-final-update": "It learns nothing from the last board of a lost game. How will it "
    "ever find out that a board loses?",
    "wrong-flag": "It skips the update after the one that it should. Between two boards, which "
    "one's entry in `explored` is about the move that joins them?",
    "updates-wrong-way": "It moves the later value towards the earlier one. Which of the two "
    "boards knows more about how the game ends?",
    "no-exploration": "It is only the average. What would ever make it try an unlucky move again?",
    "total-not-average": "It uses the total of the points, so a move gains just by being tried.",
    "visits-swapped": "The two counts have changed places. Should doubt grow or shrink as a move "
    "is tried more?",
    "wrong-logarithm": "Its logarithm is to base 10. The rule uses the natural one.",
    "unvisited-move": "It divides by zero for a move that has never been tried. How much does "
    "such a move deserve a try?",
    "swapped-halves": "O's cells come first. The network has been promised X's.",
    "returns-nothing": "A call comes back with `None`, which is what Python returns when a "
    "function runs off its end. Does every path reach a `return` with a value?",
    "endless-loop": "It seems to be stuck in a loop. What has to change for that loop to end, "
    "and does it?",
    "calls-solution": "It hands the work to the course's own function. If you meant it to call "
    "itself, check the name in the recursive call.",
}
