"""The home screen, which leads to everything else."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tutor.app.destinations import GROUPS, REPLAY, Destination, Group
from tutor.app.main import TutorApp
from tutor.app.menu import Entry, MenuScreen
from tutor.course import standing
from tutor.explain.figures import Figure, Span, Working, remark
from tutor.explain.sample import sample_tree


def _entry(app: TutorApp, destination: Destination) -> Entry:
    return Entry(destination.title, destination.about, partial(app.open, destination.screen, *destination.arguments))


class GroupMenu(MenuScreen):
    def __init__(self, group: Group) -> None:
        super().__init__("Linkage Tutor", group.title)
        self._group = group

    def listed(self) -> list[Entry]:
        return [_entry(self.app, destination) for destination in self._group.destinations]

    def beside(self) -> Sequence[Sequence[Figure]]:
        steps = [step for entry in self.entries for step in (remark(entry.title, "strong"), remark(entry.about, "dim"))]
        return [[Working("What is here", steps)]]


class HomeScreen(MenuScreen):
    goes_back = False

    def __init__(self) -> None:
        super().__init__("Linkage Tutor · hierarchical clustering, one merge at a time", "Start here")
        self._figures: list[Figure] = []

    def listed(self) -> list[Entry]:
        app, course, progress = self.app, self.app.course, self.app.progress
        groups = [Entry(f"{group.title} ›", group.about, partial(app.open, "group", group)) for group in GROUPS]
        entries = [_entry(app, REPLAY), *groups]
        is_begun = progress.bookmarks() or progress.finished()
        if (is_begun or course.name) and (item := standing.next_item(course, progress)):
            about = f"Next: {item.title} · {standing.tally(course, progress)}"
            entries.insert(0, Entry("Continue the course", about, partial(app.open, "study", item), key="c"))
        if unfinished := progress.unfinished():
            more = f", and {len(unfinished) - 1} more" if len(unfinished) > 1 else ""
            entries.insert(
                0, Entry("Resume your work", f"{unfinished[0].title}{more}", partial(app.open, "resume"), key="r")
            )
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
