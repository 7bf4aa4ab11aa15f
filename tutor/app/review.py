"""Going through the slips of a finished sitting."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from tutor.app.commands import Command
from tutor.app.page_screen import PageScreen
from tutor.explain.figures import Span
from tutor.quiz.review import slip_scene
from tutor.quiz.work import Outcome
from tutor.views.page import Page


class ReviewScreen(PageScreen):
    about = (("A slip", "Your own sheet and tree as they stood, with ✗ on the slip, over the right working."),)

    def __init__(self, slips: Sequence[Outcome], retry: Callable[[Outcome], None]) -> None:
        super().__init__()
        self._slips, self._retry, self._at = slips, retry, 0

    def page(self) -> Page:
        status = [Span(f"slip {self._at + 1} of {len(self._slips)}", "accent")]
        return Page(replace(slip_scene(self._slips[self._at]), name="Review", status=status))

    def commands(self) -> Iterator[Command]:
        footer = "slip" if len(self._slips) > 1 else ""
        yield Command("left pageup", "The slip before", partial(self._turn, -1), footer)
        yield Command("right pagedown space", "The next slip", partial(self._turn, 1), footer)
        yield Command("enter", "Try again from this slip", self._try_again, "retry from here")
        yield from self.scroll_commands()

    def _turn(self, by: int) -> None:
        self._at = (self._at + by) % len(self._slips)
        self.canvas.forget_scrolling()

    def _try_again(self) -> None:
        self.back()
        self._retry(self._slips[self._at])
