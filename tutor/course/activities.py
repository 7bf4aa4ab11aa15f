"""A sitting, with what goes round it: how it ends, what it offers next, and how it begins afresh."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from tutor.explain.figures import Scene, Working, remark
from tutor.quiz.drilling import Drilling
from tutor.quiz.review import retry
from tutor.quiz.sitting import Feedback, Sitting
from tutor.quiz.summary import summary
from tutor.quiz.tasks.brief import Brief, parts_for
from tutor.quiz.work import Outcome


class Offer(NamedTuple):
    words: str
    start: Callable[[], Activity]


@dataclass(frozen=True, eq=False)
class Activity:
    sitting: Sitting
    offer: Callable[[], Offer | None] = lambda: None
    warning: Callable[[], str] = str
    """Something that the learner must know now, such as that nothing is being saved."""
    closing: Callable[[], str] | None = None
    """If set, it is said at the end in place of the marks."""
    parting: Callable[[], tuple[str, bool]] = lambda: ("", True)
    """What to say when the program ends, and whether all is well."""
    brief: Brief | None = None
    """Set when the learner may change how much is asked."""
    restart: Callable[[], Activity] | None = None
    plan: Callable[[], Working] | None = None
    """What to do next, shown at the end in place of the mistakes."""

    def ending(self) -> Scene:
        sitting = self.sitting
        if self.closing:
            return Scene(sitting.title, rows=[[Working("Finished", [remark(self.closing())])]])
        scene = summary(sitting.title, sitting.outcomes, exam=sitting.is_exam)
        return replace(scene, rows=[scene.rows[0], [self.plan()]]) if self.plan else scene

    @property
    def depth_word(self) -> str:
        """What to type to change how much is asked; nothing if that is fixed."""
        return "" if not self.brief else "ask less" if "row" in self.brief.parts else "ask more"

    def change_depth(self) -> None:
        sitting, brief = self.sitting, self.brief
        assert brief and isinstance(sitting, Drilling)
        step, is_deep = sitting.in_hand.step + bool(sitting.waiting or sitting.in_hand.cell), "row" in brief.parts
        brief.parts = parts_for("heights" if is_deep else "cells", exam=False)
        sitting.waive_earlier(step)
        sitting.feedback = Feedback("note", f"Asking for {'pairs and heights only' if is_deep else 'every cell'}.")

    def retrying(self, slip: Outcome) -> Activity:
        """The answer has just been shown, so this earns no mastery and is not saved."""
        return Activity(retry(self.sitting, slip), self.offer, self.warning)
