"""A lesson or an exercise as a sitting that keeps its place."""

from collections.abc import Sequence

from tutor.course.activities import Activity, Offer
from tutor.course.content import Course, Item
from tutor.course.pages import AuthoredPage
from tutor.course.progress import Progress
from tutor.quiz import version_1
from tutor.quiz.drilling import Drilling
from tutor.quiz.tasks.brief import PARTS
from tutor.quiz.work import Outcome, Work

_CHECK_PAGE = "check"


def study(course: Course, item: Item, progress: Progress) -> Activity:
    """A lesson or an exercise, resumed at the question where it was left."""
    pages = {spec.name: AuthoredPage(spec, introductory=not course.name) for spec in item.pages}
    bookmark, work = next((b for b in progress.bookmarks() if b.item == item.key and b.page in pages), None), None
    if bookmark and bookmark.work:
        work = Work.from_json(bookmark.work)
    elif bookmark:
        work = version_1.page_work(AuthoredPage(pages[bookmark.page].spec, usual_parts=PARTS).stage(), bookmark.moves)
    sitting = Drilling(item.title, [page.stage() for page in pages.values()], work, pages=True)

    def save(settled: Sequence[Outcome]) -> None:
        sitting.work.stage = sitting.stages[sitting.stage].key
        changes = [progress.bookmarking(item.key, None if sitting.is_over else sitting.work)]
        if sitting.is_over and (item.kind == "lesson" or not any(outcome.revealed for outcome in sitting.outcomes)):
            was_shown = any(one.revealed for one in sitting.outcomes if one.stage == _CHECK_PAGE)
            changes += progress.finishing(item.key, is_passed=not was_shown)
        progress.save(item.key, settled, *changes)

    def offer() -> Offer | None:
        kin = course.of_kind(item.kind)
        if later := kin[[other.name for other in kin].index(item.name) + 1 :]:
            return Offer(f"the next {item.kind}, {later[0].title}", lambda: study(course, later[0], progress))
        return None

    def restart() -> Activity:
        progress.save(item.key, (), progress.bookmarking(item.key, None))
        return study(course, item, progress)

    sitting.on_move = save
    if sitting.is_over:  # it was left with its last answer in view
        save(())
    return Activity(sitting, offer, lambda: progress.store.trouble, restart=restart)
