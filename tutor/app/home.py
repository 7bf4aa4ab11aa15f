"""The home screen, which leads to everything else."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tutor.app.destinations import DESTINATIONS
from tutor.app.menu import Entry, MenuScreen
from tutor.course import standing
from tutor.explain.figures import Figure, Span
from tutor.explain.previews import sample_tree


class HomeScreen(MenuScreen):
    goes_back = False

    def __init__(self) -> None:
        super().__init__("Linkage Tutor · hierarchical clustering, one merge at a time", "Start here")
        self._figures: list[Figure] = []

    def listed(self) -> list[Entry]:
        app, course, progress = self.app, self.app.course, self.app.progress
        entries = [Entry(title, about, partial(app.open, name, *given)) for title, about, name, given in DESTINATIONS]
        is_begun = progress.bookmarks() or progress.finished()
        if (is_begun or course.name) and (item := standing.next_item(course, progress)):
            about = f"Next: {item.title} · {standing.tally(course, progress)}"
            entries.insert(0, Entry("Continue", about, partial(app.open, "study", item)))
        if unfinished := progress.unfinished():
            more = f", and {len(unfinished) - 1} more" if len(unfinished) > 1 else ""
            entries.insert(0, Entry("Resume", f"{unfinished[0].title}{more}", partial(app.open, "resume")))
        if (bars := standing.mastery_bars(progress, tried_only=True)).length:
            self._figures = [
                replace(bars, note=standing.tally(course, progress)),
                standing.recurring_mistakes(progress),
            ]
        else:
            self._figures = [sample_tree()]
        return entries

    def beside(self) -> Sequence[Sequence[Figure]]:
        return [[figure] for figure in self._figures]

    @property
    def notice(self) -> Span | None:
        trouble = self.app.progress.store.trouble
        return super().notice or (Span(trouble, "bad") if trouble else None)
