"""`ttt-teach debug`: the report as text, as JSON or as a page."""

import json
from argparse import Namespace

from ttt_teach.classroom.files import Refusal, prepare, publish
from ttt_teach.debugging.debug import debug
from ttt_teach.debugging.reading import CannotDebug


def run_debug(options: Namespace) -> str:
    page = options.page
    if page:
        prepare(page.parent, [page.name])
    guesses = {
        name: getattr(options, name) for name in ("function", "plays", "first", "marks", "board")
    }
    try:
        diagnosis = debug(options.file, seconds=options.seconds, **guesses)
    except CannotDebug as problem:
        raise Refusal(str(problem)) from None
    if page:
        from ttt_teach.classroom.site.assets import single_page
        from ttt_teach.classroom.site.embedding import embedded

        publish(page.parent, {page.name: single_page(diagnosis.file, embedded(diagnosis))})
    if options.json:
        return json.dumps(diagnosis.as_json())
    has_a_run = any(cause.recording for cause in diagnosis.causes[:1])
    advice = "To step through the run, add --page report.html." if has_a_run else ""
    return f"{diagnosis!r}\n\n{f'Wrote {page}.' if page else advice}".strip()
