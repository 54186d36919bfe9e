"""Running a program from its first line, and noting the calls that lead to its moves."""

import inspect
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from math import inf
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ttt_teach.debugging.answers import is_a_pause
from ttt_teach.debugging.dice import Dice, numpy_state
from ttt_teach.debugging.expecting import words_for
from ttt_teach.debugging.grids import marked_boards
from ttt_teach.debugging.importing import refuse_what_cannot_start
from ttt_teach.debugging.loading import Loader
from ttt_teach.debugging.memory import Memory
from ttt_teach.debugging.moment import Moment
from ttt_teach.debugging.playouts import Playouts
from ttt_teach.debugging.program import Program
from ttt_teach.debugging.reading import File
from ttt_teach.debugging.records import filled_records
from ttt_teach.debugging.stand_ins import StandIn
from ttt_teach.debugging.state import OWN, Snapshot
from ttt_teach.debugging.talking import Keyboard, Talk
from ttt_teach.debugging.visitor import Halt, Visitor

MAX_CALLS_NOTED = 60  # in one turn of a program with no search
MAX_CALLS_OF_ONE = 4  # function, or a test for a win would leave no room for the player
MAX_IDLE_TURNS = 25  # of such a program, which do not count towards its `turns`


class Run:
    """One run of a program, which is halted when it comes to move for the `turns`-th time."""

    def __init__(self, program: Program, seed: int, turns: float) -> None:
        self.program, self.turns, self.seed = program, turns, seed
        self.command_line = program.command_lines[seed % len(program.command_lines)]
        self.errors: list[BaseException] = []
        self.failures: list[Exception] = []  # of the calls that were noted, even if it caught them
        self.visitor = Visitor(seed, program.refused, self._on_action, self.errors.append)
        self.visitor.keys = program.keys
        self.talk = Talk(program, self.visitor)
        self.dice, self.playouts = Dice(seed), Playouts()
        self.modules: dict[str, ModuleType] = {}
        self.memory = Memory(program, self.modules, self.dice)
        self.functions: dict[CodeType, FunctionType] = {}
        self.moments: list[Moment] = []
        self._stack: list[Moment | None] = []
        self._turn, self._moved, self._noting = 0, False, True
        self.window: StandIn = type(
            "StandIn", (StandIn,), {"_listener": staticmethod(self._hear)}
        )()
        self._boards: set[tuple[Any, ...]] = set()  # at the end of the latest turn
        self._idle_turns = 0
        self._calls: Counter[CodeType] = Counter()
        self._firsts: dict[CodeType, Moment] = {}
        self.has_stand_ins = self.used_chance = False
        self.searches_used: set[str] = set()  # outside the calls that were noted
        own: dict[str, Any] = {"input": self._input, "print": self._print, "__watch__": self._watch}
        own["__playouts__"] = self.playouts.counted
        self._loader = Loader(self, own, self._fail)
        self.on_call: Callable[[Moment], None] = lambda moment: None
        self.on_action: Callable[[], None] = lambda: None
        self.on_window_call: Callable[[StandIn, dict[str, Any]], None] = lambda *call: None

    def start(self, with_a_visitor: bool = True) -> "Run":
        """Run the program. With no visitor, all that waits for a person is passed over."""
        self.visitor.present = self._noting = with_a_visitor
        numpys = numpy_state()
        try:
            with self.surroundings():
                self._loader.load("__main__", self.program.path)
                if self.visitor.present and not self.visitor.actions and not self.moments:
                    self._begin_a_game()
                self.visitor.click_handlers()
        except Halt:
            pass
        finally:
            self.used_chance = bool(self.dice.rolls) or numpys != numpy_state()
            self._end_turn()
            self.visitor.present = self._noting = False
        return self

    def _begin_a_game(self) -> None:
        """Call what a missing last line would have called, such as `main()` or `Game().run()`."""
        scope, graph = vars(self.modules["__main__"]), self.program.graph
        games = [f for f in self.functions.values() if graph.leads_to_a_person(f.__name__)]

        def promise(function: FunctionType) -> tuple[bool, int, int]:
            """Each level may have a class of its own, whose methods have the same names.

            With "Play again?", every step of a game leads to all the others.
            """
            reach = len(graph.reached(function.__name__))
            return self.program.may_search(function), reach, -function.__code__.co_argcount

        for function in sorted(games, key=promise, reverse=True):
            owner, _, name = function.__qualname__.rpartition(".")
            options = words_for(self.program.definition_of(function.__code__))[bool(owner) :]
            if not self.visitor.actions and all(options):
                with suppress(Exception, SystemExit):
                    game = getattr(scope[owner](), name) if owner else scope[name]
                    game(*map(self._choose, options))

    def _choose(self, words: list[str]) -> str:
        """Return an argument for its game."""
        return str(self.visitor.pick(words))

    @contextmanager
    def surroundings(self) -> Iterator[None]:
        """Hide our own arguments and keyboard from the program."""
        before, depth = (sys.argv, sys.stdin), sys.getrecursionlimit()
        sys.argv, sys.stdin = [self.program.path.name, *self.command_line], Keyboard(self._input)
        try:
            yield
        finally:
            sys.argv, sys.stdin = before
            sys.setrecursionlimit(depth)  # a search that never ends would fill any larger one

    def code_at(self, file: File, line: int) -> CodeType:
        """Return the code of the function that a line is in, or else some of its module's."""
        own = [code for code in self.functions if code.co_filename == file.filename]
        around = [code for code in own if line in [number for *_, number in code.co_lines()]]
        return (around or [compile("", file.filename, "exec")])[0]

    def caches(self) -> list[Any]:
        """Return its functions and methods that are under `functools.cache`."""
        things = [each for module in self.modules.values() for each in vars(module).values()]
        classes = [each for each in things if isinstance(each, type) and OWN in vars(each)]
        things += [each for kind in classes for each in vars(kind).values()]
        return [each for each in things if hasattr(type(each), "cache_clear")]

    def empty_the_caches(self) -> None:
        for each in self.caches():
            each.cache_clear()

    def _fail(self, error: BaseException) -> None:
        refuse_what_cannot_start(self.program.path.name, error)
        self.errors.append(error)
        is_refusal = isinstance(error, ValueError | TypeError | LookupError)
        is_refusal |= isinstance(error, SystemExit) and self.visitor.actions < 5  # no game is over
        if self.visitor.last and not self._moved and is_refusal:
            self.program.refused.add(self.visitor.last)

    def _hear(self, called: StandIn, made: StandIn, args: Any, options: dict[str, Any]) -> Any:
        self.talk.remark((*args, *options.values()))
        self.on_window_call(called, options)
        return self.visitor.hear(called, made, args, options)

    def _input(self, prompt: object = "") -> str:
        if is_a_pause(str(prompt)) and (self.visitor.present or not self._loader.loading):
            return ""
        return self.talk.answer(str(prompt))

    def _print(self, *things: object, **options: Any) -> None:
        self.talk.remark(things)
        if self._noting and things and isinstance(things[0], str):
            self.talk.show(things[0], self._moved)

    def _on_action(self) -> None:
        self.talk.repeats.clear()
        self._end_turn()
        self.on_action()

    def _end_turn(self) -> None:
        latest = [moment for moment in self.moments if moment.turn == self._turn]
        if self._moved and self._was_idle(latest):
            self.moments, self._moved = self.moments[: -len(latest)], False
        if self._moved:
            after = Snapshot([moment.roots for moment in latest])
            for moment in latest:
                moment.after = after
            self._turn, self._moved = self._turn + 1, False

    def _was_idle(self, moments: list[Moment]) -> bool:
        """Say whether no board changed in a turn, as in a menu. With a search, it has moved."""
        if self.program.graph.searches or self._idle_turns >= MAX_IDLE_TURNS or self.turns == inf:
            return False
        held = [thing for m in moments for thing in (m.roots["arguments"], *m.nearby)]
        held += [dict(frame.f_locals) for frame, _ in self.program.own_stack(sys._getframe())]
        boards_in = filled_records if self.program.keeps_no_board else marked_boards
        before, self._boards = self._boards, boards_in([*self.modules.values(), *held])
        self._idle_turns += self._boards <= before
        return self._boards <= before

    def _watch(self, function: Any) -> Any:
        """Decorate one of the program's functions or classes, as it is defined."""
        if isinstance(function, type):
            with suppress(TypeError):  # a class of `ctypes` takes no attribute this way
                type.__setattr__(function, OWN, True)
            return function
        self.functions[function.__code__] = function
        graph, name = self.program.graph, function.__name__
        if name in self.program.shunned:
            return wraps(function)(lambda *args, **keywords: self._void())
        memory, is_search = self.memory, name in graph.searches
        is_noted = self._noting and (not graph.searches or graph.leads_to_a_search(name))
        if not (is_noted or is_search):
            return function

        @wraps(function)
        def watched(*args: Any, **keywords: Any) -> Any:
            if self._noting:
                return self._note(function, args, keywords)
            if is_search:
                self.searches_used.add(name)
            if is_search and memory.levels:
                return memory.call(function, args, keywords)
            return function(*args, **keywords)

        return watched

    def _void(self) -> None:
        if self.visitor.present:
            self.moments, self._moved = [], False
        raise Halt

    def _note(self, function: FunctionType, args: Any, keywords: Any) -> Any:
        is_search = function.__name__ in self.program.graph.searches
        counts = is_search or not self.program.graph.searches
        this_turn = [moment for moment in self.moments if moment.turn == self._turn]
        is_a_trial = any(map(self.program.only_helps, self._loader.loading))
        calls = sum(moment.function is function for moment in this_turn)
        is_enough = calls >= MAX_CALLS_OF_ONE or len(this_turn) > MAX_CALLS_NOTED
        if (is_search and self._moved) or is_a_trial or is_enough:
            moment = None
        else:
            bound = inspect.signature(function).bind(*args, **keywords)
            moment = Moment.of(self, function, dict(bound.arguments))
            moment.turn, moment.depth = self._turn, len(self._stack)
            moment.earlier = self._calls[function.__code__]
            moment.first = self._firsts.setdefault(function.__code__, moment)
            moment.choices = len(self.visitor.history)
            frames = self.program.own_stack(sys._getframe())
            moment.caller = next(((frame.f_code, line) for frame, line in frames), None)
            moment.nearby = [thing for frame, _ in frames for thing in frame.f_locals.values()]
            self.on_call(moment)
        self._calls[function.__code__] += not is_a_trial
        self._stack.append(moment)
        try:
            if counts and moment:
                self.moments += [
                    each
                    for each in self._stack
                    if each and each.turn == self._turn and each not in this_turn
                ]
                self._moved = True
                self.visitor.is_playing |= is_search
                if self._turn + 1 >= self.turns:
                    raise Halt
            self._noting = not is_search
            with self.memory.used(9 if is_search else 0):
                return function(*args, **keywords)
        except Exception as error:
            self.failures += [error] if moment and is_search else []
            raise
        finally:
            self._stack.pop()
            if moment and moment.first is moment and self.program.graph.searches:
                moment.on_return = Snapshot(moment.roots)
            self._noting = self.visitor.present
