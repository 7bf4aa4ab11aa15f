"""The home screen, and the menus that lead from it to everything else."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from tutor.app.menu import Entry, MenuScreen
from tutor.course import standing
from tutor.data.bundled import bundled_text, catalogue
from tutor.data.load import read_text
from tutor.explain import panels
from tutor.explain.figures import Figure, Span
from tutor.explain.problem import Problem, pose
from tutor.explain.settings import Settings
from tutor.views.page import Page

if TYPE_CHECKING:
    from tutor.app.main import TutorApp
    from tutor.course.activities import Activity
    from tutor.course.content import Item


@cache
def _bundled(name: str) -> Problem:
    return pose(read_text(bundled_text(name), name), Settings())


def _preview(name: str) -> list[Figure]:
    problem = _bundled(name)
    lone = problem.names.grouping(problem.tree.clusters_after(0))
    return [*(panels.points_figures(problem, lone) or [panels.first_sheet(problem)]), *panels.data_tables(problem)]


def _sit(app: "TutorApp", activity: "Activity") -> None:
    from tutor.app.sitting import SittingScreen

    app.push_screen(SittingScreen(activity))


def _study(app: "TutorApp", item: "Item") -> None:
    from tutor.course.activities import study

    _sit(app, study(app.course, item, app.progress))


def _practise(app: "TutorApp", *, exam: bool) -> None:
    from tutor.course.practice import mock_exam, practice

    _sit(app, (mock_exam if exam else practice)(app.course, app.progress))


def _replay(app: "TutorApp", problem: Problem) -> None:
    from tutor.app.replay import replay_screen

    app.push_screen(replay_screen(problem))


def _compare(app: "TutorApp", problem: Problem) -> None:
    from tutor.app.compare import CompareScreen

    app.push_screen(CompareScreen(problem))


def _own_data(app: "TutorApp") -> None:
    from tutor.app.own_data import OwnDataScreen

    app.push_screen(OwnDataScreen())


def _reference(app: "TutorApp", name: str) -> None:
    from tutor.app import reference

    app.push_screen(reference.ProgressScreen() if name == "progress" else reference.CommandLineScreen())


def _datasets(app: "TutorApp", title: str, then: Callable[["TutorApp", Problem], None]) -> None:
    def chosen(name: str) -> None:
        then(app, _bundled(name))

    entries = [
        Entry(name, entry.shows, partial(chosen, name), "", partial(_preview, name))
        for name, entry in catalogue().items()
    ]
    app.push_screen(MenuScreen("Linkage Tutor", title, lambda: entries))


def _items(app: "TutorApp", kind: str) -> None:
    def entries() -> list[Entry]:
        finished, begun = app.progress.finished(), {bookmark.item for bookmark in app.progress.bookmarks()}
        listed = []
        for item in app.course.of_kind(kind):
            state = "✓" if item.key in finished else "…" if item.key in begun else " "
            detail = item.pages[0].level or f"{len(item.pages)} pages"
            about = {
                "✓": "You have finished this; it does no harm to go again.",
                "…": "It goes on where you stopped.",
            }.get(state, "Not started yet.")
            listed.append(Entry(f"{state} {item.title}", about, partial(_study, app, item), detail))
        return listed

    app.push_screen(MenuScreen("Linkage Tutor", f"{kind.capitalize()}s", entries))


def _questions(app: "TutorApp", problem: Problem | None = None) -> None:
    from tutor.app.questions import QuestionMenu

    app.push_screen(QuestionMenu(problem))


def destinations(app: "TutorApp") -> list[Entry]:
    return [
        Entry(
            "Watch a replay",
            "Step through a clustering one merge at a time, and see where every number comes from.",
            partial(_datasets, app, "Replay which dataset?", _replay),
        ),
        Entry(
            "Lessons",
            "A short course from no knowledge to exam level. You do something on nearly every page.",
            partial(_items, app, "lesson"),
        ),
        Entry("Exercises", "Set problems, from easy to exam level.", partial(_items, app, "exercise")),
        Entry(
            "Practise",
            "Fresh problems and cards, chosen by what you get wrong and what is due.",
            partial(_practise, app, exam=False),
        ),
        Entry(
            "Quiz on a dataset",
            "You do the steps, and each slip is named.",
            partial(_datasets, app, "Quiz on which dataset?", _questions),
        ),
        Entry("Fresh problem", "Any kind of question, on a new problem that suits a pencil.", partial(_questions, app)),
        Entry(
            "Your own data", "Type or paste points or a triangle of distances, or open a file.", partial(_own_data, app)
        ),
        Entry(
            "Compare linkages",
            "Their trees, groups and scores side by side.",
            partial(_datasets, app, "Compare on which dataset?", _compare),
        ),
        Entry(
            "Mock exam",
            "A paper of exam questions, marked at the end with errors carried forward.",
            partial(_practise, app, exam=True),
        ),
        Entry(
            "Your progress",
            "Lessons done, mastery by skill, and the mistakes that keep coming back.",
            partial(_reference, app, "progress"),
        ),
        Entry(
            "Paper, slides, homework",
            "Checking work done on paper, printing solutions, and the lecturer's kit.",
            partial(_reference, app, "commands"),
        ),
    ]


class HomeScreen(MenuScreen):
    def __init__(self) -> None:
        super().__init__(
            "Linkage Tutor · hierarchical clustering, one merge at a time", "Start here", self._destinations
        )

    @property
    def goes_back(self) -> bool:
        return False

    def back(self) -> None:
        pass

    def _destinations(self) -> list[Entry]:
        app = self.app
        entries, progress = destinations(app), app.progress
        self._begun = bool(progress.bookmarks() or progress.finished())
        if (self._begun or app.course.name) and (item := standing.next_item(app.course, progress)):
            entries.insert(
                0,
                Entry(
                    "Continue",
                    f"Next: {item.title} · {standing.tally(app.course, progress)}",
                    partial(_study, app, item),
                ),
            )
        self._standing: list[Figure] = []
        if (bars := standing.mastery_bars(progress, tried_only=True)).length:
            self._standing = [
                replace(bars, note=standing.tally(app.course, progress)),
                standing.recurring_mistakes(progress),
            ]
        return entries

    def beside(self) -> Sequence[Sequence[Figure]]:
        if self._standing:
            return [self._standing]
        problem = _bundled("five-points")
        tree = replace(
            panels.whole_tree(problem),
            title="Five points, four merges",
            grouping=problem.names.grouping(problem.tree.clusters_after(3)),
        )
        return [[tree]]

    def page(self) -> Page:
        trouble = self.app.progress.store.trouble
        return replace(super().page(), below=[[Span(trouble, "bad")]] if trouble else [])
