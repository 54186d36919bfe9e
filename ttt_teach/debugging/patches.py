"""Small changes to a program's code, tried in memory. One that mends it shows the faulty line."""

import ast
import linecache
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from types import CodeType, FunctionType, NoneType
from typing import Any, TypeGuard

from ttt_teach.checking.mistake import Mistake
from ttt_teach.debugging import mistakes
from ttt_teach.debugging.cause import Cause
from ttt_teach.debugging.changes import common_changes
from ttt_teach.debugging.editing import Edits, Words
from ttt_teach.debugging.grids import cells_of
from ttt_teach.debugging.hardness import EASY, HARD
from ttt_teach.debugging.limits import depth_limits
from ttt_teach.debugging.marks import named_values
from ttt_teach.debugging.places import changes_of_place
from ttt_teach.debugging.program import compiled
from ttt_teach.debugging.rare_changes import rare_changes
from ttt_teach.debugging.running import Run
from ttt_teach.debugging.scopes import changes_of_scope
from ttt_teach.debugging.seat import Seat
from ttt_teach.debugging.state import name_at, walk
from ttt_teach.games.board import Board
from ttt_teach.running.guard import clock, guarded

SECONDS = 3  # for all the changes to one program, and again for a second change on top of one
SECONDS_EACH = 0.1  # for a change, on the first boards. It may have made an endless loop.
# A change may put a huge number in a power, and nothing can interrupt Python while it works on one.
_IF_SMALL = ast.parse("lambda power: power if power < 1000 else 1 / 0", mode="eval").body
PROBES = 4  # boards, of which a change has to put one right before it is tried on more


@dataclass(frozen=True)
class Patch:
    function: FunctionType
    definition: ast.FunctionDef
    edits: Edits
    named: Mistake | None = None

    @property
    def line(self) -> int:
        return int(self.edits[0][0].lineno)

    @property
    def only_removes(self) -> bool:
        match self.edits:
            case [(_, ast.Pass() | ast.Continue() | ast.If(ast.Constant(True)))]:
                return True
        return False

    @property
    def lifts_a_limit(self) -> bool:
        match self.edits:
            case [(ast.Constant(int(limit)), ast.Constant(9))]:
                return 2 <= limit < 9 or self.named is mistakes.stops_early
        return False

    @property
    def turns_scores(self) -> bool:
        """Say whether it only changes the sign of all that a function returns."""
        turned = [isinstance(new, ast.UnaryOp) and new.operand is old for old, new in self.edits]
        return len(turned) > 1 and all(turned)

    @property
    def texts(self) -> dict[int, str]:
        """Return its first line, and any others on which it makes the same change."""
        (first, new), filename = self.edits[0], self.function.__code__.co_filename
        alike = [a for a, b in self.edits if (type(a), type(b)) == (type(first), type(new))]
        return {node.lineno: linecache.getline(filename, node.lineno) for node in alike}

    @property
    def returns_another_name(self) -> bool:
        old, new = self.edits[0]
        is_a_name = isinstance(old, ast.Name) and isinstance(new, ast.Name)
        return is_a_name and self.texts[self.line].lstrip().startswith("return")


@dataclass(frozen=True)
class Mend:
    patches: tuple[Patch, ...]
    left: list[Board]  # on which it is still wrong
    share: float  # of the wrong boards that it puts right

    @property
    def named(self) -> Mistake | None:
        """Return the slip that it undoes. Part of a repair may be luck, and names nothing."""
        return None if self.left else self.patches[0].named

    def blamed(self, cause: Cause, codes: Iterable[CodeType]) -> Cause:
        """Move a cause to the line of the first change, in the innermost function there."""
        patch = self.patches[0]
        code = patch.function.__code__
        inner = [c for c in codes if c in code.co_consts and c.co_name[0] != "<"]
        inner = [c for c in inner if patch.line in [line for *_, line in c.co_lines()]]
        texts = {line: text for each in self.patches for line, text in each.texts.items()}
        return replace(
            cause,
            code=(inner or [code])[0],
            line=patch.line,
            proved=not self.left,
            mended=partial(applied, self.patches),
            also=tuple(text for line, text in texts.items() if line != patch.line),
        )


def mending(
    run: Run,
    patches: Sequence[Patch],
    boards: Sequence[Board],
    is_right: Callable[[Board], bool],
    enough: float = 1,
) -> Mend | None:
    """Return one change or two that put `enough` of the wrong boards right, or else the best.

    A change that spoils a board is no help. The boards that are quickest to try come first.
    """
    answers: dict[Board, bool] = {}
    with run.surroundings():
        guarded(lambda: answers.update((board, is_right(board)) for board in boards), SECONDS)
        wrong, right = ([b for b in answers if answers[b] is each] for each in (False, True))
        spare = (1 - enough) * len(wrong)
        best = _best(patches, Mend((), wrong, 0), right, is_right, spare)
        if best.patches and len(best.left) > spare:
            mended = [board for board in wrong if board not in best.left][:20]
            both = _best(patches, best, mended + right, is_right, spare)
            if len(both.left) <= spare:  # the first change may turn out not to be needed
                alone = _best(both.patches[1:], Mend((), wrong, 0), right, is_right, spare)
                best = alone if len(alone.left) <= len(both.left) else both
    return replace(best, share=1 - len(best.left) / len(wrong)) if best.patches else None


def _best(
    patches: Sequence[Patch],
    base: Mend,
    right: list[Board],
    is_right: Callable[[Board], bool],
    spare: float,
) -> Mend:
    """Try each patch on top of those of `base`, and return what leaves the fewest boards wrong."""
    wrong, best = base.left, base
    few = wrong[: len(wrong) // 2 + 2]
    probes, checks = few[:: len(few) // PROBES + 1], right[:: len(right) // 12 + 1]

    def is_promising() -> bool:
        return any(map(is_right, probes)) and all(map(is_right, checks))

    def left(most: int) -> list[Board] | None:
        found = []
        for board in wrong:
            found += [] if is_right(board) else [board]
            if len(found) > most:
                return None
        return found if all(map(is_right, right)) else None

    began = clock()
    guarded(lambda: [*map(is_right, probes + checks)], SECONDS)
    patience = SECONDS_EACH + 3 * (clock() - began)
    until = clock() + SECONDS  # from now, since the fault itself may be what makes it slow
    for patch in patches:
        if clock() > until or not best.left:
            break
        if len(best.left) <= spare:  # a change that mends all may still be close behind
            until = min(until, clock() + SECONDS / 6)
        with applied((*base.patches, patch)):
            if guarded(is_promising, patience).value:
                found = guarded(partial(left, len(best.left) - 1), SECONDS).value
                best = best if found is None else Mend((*base.patches, patch), found, 0)
    return best


def patches_of(seat: Seat, codes: Iterable[CodeType], near: Cause) -> list[Patch]:
    """Return the changes to these functions: the commoner slips first, and then the nearest."""
    run = seat.moment.run
    ranked: list[tuple[tuple[int, bool, int], Patch]] = []
    words = Words(
        [mark for mark in seat.symbols.values() if type(mark) in (str, int)],
        [blank for blank in seat.blanks[:1] if type(blank) in (str, int, NoneType)],
        _names_of_marks(seat),
        run.program.graph.searches,
        {code.co_name for code in run.functions},
        {n.attr for n in run.program.nodes if _notes_a_winner(n)},
        {str(name_at(path)) for path, thing in walk(seat.moment.roots, 4) if cells_of(thing)},
    )
    for code in codes:
        definition = run.program.definition_of(code)
        if definition is None or code not in run.functions or "<locals>" in code.co_qualname:
            continue  # an inner function is changed as a part of the outer one
        function = run.functions[code]
        is_helper = not run.program.graph.leads_to_a_search(code.co_name)
        for limit in depth_limits([*ast.walk(definition)], words.searches):
            lifted = Patch(function, definition, [(limit, ast.Constant(9))], mistakes.stops_early)
            ranked.append(((-1, is_helper, 0), lifted))
        common = chain(
            changes_of_scope(definition, words),
            changes_of_place(definition),
            common_changes(function, definition, words),
        )
        for is_rare, changes in ((False, common), (True, rare_changes(definition, words))):
            for edits, named in changes:
                patch = Patch(function, definition, edits, named)
                if not _picks_a_level(edits[0][0]):
                    ranked.append((_rank(patch, is_rare, is_helper, near), patch))
    return [patch for _, patch in sorted(ranked, key=lambda pair: pair[0])]


def _notes_a_winner(node: ast.AST) -> TypeGuard[ast.Attribute]:
    is_stored = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
    return is_stored and "winner" in ast.unparse(node).rpartition(".")[2].lower()


def _picks_a_level(node: ast.AST) -> bool:
    """Say whether a test tells the levels apart. Another level may play well, and mends nothing."""
    match node.test if isinstance(node, ast.If) else node:
        case ast.Compare(_, _, [ast.Constant(str(word))]):
            return bool(re.search(f"{EASY}|{HARD}", word))
    return False


def _rank(patch: Patch, is_rare: bool, is_helper: bool, near: Cause) -> tuple[int, bool, int]:
    code = patch.function.__code__
    is_far = near.line is not None and near.code is not code and near.code not in code.co_consts
    distance = abs(patch.line - (near.line or 0))
    if patch.only_removes:  # taking out the pruning mends any slip in it, wherever that is
        return 2 + is_far, is_helper, distance + 100
    if is_rare and len(patch.edits) > 1 and near.named is mistakes.wrong_side and _swaps(patch):
        return 1, is_helper, 100
    if not is_rare:
        is_a_whole_slip = patch.named or len(patch.edits) > 1
        return is_far, is_helper, -1 if is_a_whole_slip else distance
    is_beside = near.line is not None and not is_far and distance <= 2
    return 0 if is_beside else 2 + is_far, is_helper, distance + 5


def _swaps(patch: Patch) -> bool:
    """Say whether it only exchanges names or constants, such as the two marks."""
    kinds = ast.Name | ast.Attribute | ast.Constant
    return all(isinstance(node, kinds) for edit in patch.edits for node in edit)


def _names_of_marks(seat: Seat) -> set[str]:
    """Return the globals and attributes that hold a mark, such as `HUMAN` and `self.__ai`."""
    found = [(re.sub(r"^_\w+?(?=__)", "", name), v) for name, v in named_values(seat.moment)]
    return {name for name, value in found if name.isidentifier() and value in seat.symbols.values()}


@contextmanager
def applied(patches: Sequence[Patch]) -> Iterator[None]:
    """Give functions their changed code for a while. One that does not compile stays as it is."""
    with ExitStack() as undo:
        for function, definition in {p.function: p.definition for p in patches}.items():
            before = function.__code__
            undo.callback(setattr, function, "__code__", before)
            edits = {old: new for p in patches if p.function is function for old, new in p.edits}
            with suppress(SyntaxError, TypeError, ValueError):
                function.__code__ = _code_of(_edited(definition, edits), before)
        yield


def _edited(node: Any, edits: dict[ast.AST, ast.AST]) -> Any:
    """Return a copy with the edits made. `deepcopy` would take most of the time that there is."""
    if isinstance(node, list):
        return [_edited(each, edits) for each in node]
    if isinstance(node, ast.AST) and node in edits:
        return ast.copy_location(_edited(edits[node], {}), node)
    if not isinstance(node, ast.AST) or not vars(node):
        return node
    copy = type(node)(**{name: _edited(part, edits) for name, part in vars(node).items()})
    if isinstance(copy, ast.BinOp | ast.AugAssign) and isinstance(copy.op, ast.Pow | ast.LShift):
        part = "right" if isinstance(copy, ast.BinOp) else "value"
        setattr(copy, part, ast.Call(_IF_SMALL, [getattr(copy, part)], []))
    return copy


def _code_of(definition: ast.stmt, like: CodeType) -> CodeType:
    if owner := like.co_qualname.rpartition(".")[0]:  # for `super()` and private names
        holder = ast.parse(f"class {owner.rpartition('.')[2]}: pass").body[0]
        assert isinstance(holder, ast.ClassDef)
        holder.body, definition = [definition], holder
    code = next(compiled(ast.Module([definition], []), like.co_filename))
    for _ in range(2 if owner else 1):
        code = [const for const in code.co_consts if isinstance(const, CodeType)][-1]
    return code
