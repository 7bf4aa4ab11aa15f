"""Driving the real app through Pilot, by keys and visible text."""

from contextlib import asynccontextmanager

from tutor.app.main import TutorApp

SMALL, LARGE = (80, 24), (140, 40)


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    def sees(self, *phrases):
        """Whatever the spacing, and across a line break in full-width text."""
        flat = " ".join(self.text.split())
        missing = [phrase for phrase in phrases if " ".join(phrase.split()) not in flat]
        assert not missing, f"{missing} not on:\n{self.text}"

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def answer(self, *answers):
        for answer in answers:
            self.app.screen.box.value = answer
            await self.press("enter")

    async def click(self, phrase, row=""):
        y, line = next((y, line) for y, line in enumerate(self.lines) if phrase in line and row in line)
        await self.pilot.click(offset=(line.index(phrase) + len(phrase) // 2, y))
        await self.pilot.pause()

    async def wait(self):
        await self.pilot.pause()
        await self.app.workers.wait_for_complete()
        await self.pilot.pause()


@asynccontextmanager
async def running(first=None, size=SMALL, **options):
    async with TutorApp(first, **options).run_test(size=size) as pilot:
        await pilot.pause()
        yield User(pilot)
