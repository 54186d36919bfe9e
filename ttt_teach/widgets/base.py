"""What all the widgets share."""

import re
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from ttt_teach.widgets.saving import WIDGET_VIEW


def static(name: str) -> str:
    return (files("ttt_teach.widgets") / "static" / name).read_text(encoding="utf-8")


def module(name: str) -> str:
    """A widget gets one module and cannot import its neighbours, so common.js is put in front."""
    own = re.sub(r'^import .* from "./common.js";\n', "", static(name), flags=re.MULTILINE)
    return static("common.js") + own


def live(widget: Any, still: str, text: str) -> dict[str, Any]:
    """A widget, with the HTML that stands in for it in an unrun notebook, and its repr."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {WIDGET_VIEW: view, "text/html": still, "text/plain": text}


class BrowserWidget(anywidget.AnyWidget):
    """A module in the browser, which draws from one dictionary."""

    _css = static("widgets.css")
    view: Any = traitlets.Dict().tag(sync=True)
