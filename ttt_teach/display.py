"""How an object shows itself in a notebook, without importing Jupyter until then."""

from importlib import import_module
from typing import Any


class Displayable:
    __slots__ = ()

    def _repr_mimebundle_(self, **_: object) -> Any:
        return import_module("ttt_teach.widgets.views").bundle(self)
