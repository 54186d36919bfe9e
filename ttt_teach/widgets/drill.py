"""`drill`: a tree to do by hand, marked in the browser against its key."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from ttt_teach.coach.drills import DEEPEST, Problem, make_problem
from ttt_teach.display import Displayable
from ttt_teach.games.tree import Tree
from ttt_teach.games.words import number
from ttt_teach.widgets.base import BrowserWidget, module


class Sheet(BrowserWidget):
    _esm = module("drill.js")


@dataclass(frozen=True, repr=False)
class Drill(Displayable):
    kind: str
    depth: int
    branching: int
    seed: int

    @cached_property
    def problem(self) -> Problem:
        return make_problem(self.kind, self.depth, self.branching, self.seed)

    def view(self) -> dict[str, Any]:
        problem = self.problem
        return asdict(self) | {
            "deepest": DEEPEST,
            "tree": _nested(problem.tree),
            "key": [
                {
                    "node": _id(entry.path),
                    "field": entry.field,
                    "answer": entry.answer if entry.field == "cut" else number(entry.answer),
                    "reason": entry.reason,
                }
                for entry in problem.key
            ],
        }

    def widget(self) -> Sheet:
        sheet = Sheet(view=self.view())

        def another(_: object, wanted: dict[str, Any], __: object) -> None:
            sheet.view = replace(self, **wanted).view()

        sheet.on_msg(another)
        return sheet

    def __repr__(self) -> str:
        return f"<Drill: {self.kind} on {self.problem.tree!r}>"


def drill(kind: str = "minimax", *, depth: int = 2, branching: int = 3, seed: int = 0) -> Drill:
    """A "minimax" or "alphabeta" tree to fill in. The same arguments give the same tree."""
    name = "".join(filter(str.isalpha, str(getattr(kind, "__name__", kind)).lower()))
    made = Drill(name, depth, branching, seed)
    _ = made.problem  # refuses bad arguments now, not when it is shown
    return made


def _id(path: tuple[int, ...]) -> str:
    return "/" + "".join(map(str, path))


def _nested(tree: Tree) -> dict[str, Any]:
    children = [_nested(tree.play(move)) for move in tree.moves()]
    label = tree.name or number(tree.score())
    return {"id": _id(tree.path), "label": label, "turn": tree.turn, "children": children}
