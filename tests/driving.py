"""Driving the real app through Pilot, by keys and visible text."""

from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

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
            await self.type(answer + "\n")

    async def type(self, text):
        """Key by key, as a terminal sends them."""
        for letter in text:
            key = "enter" if letter == "\n" else _character_to_key(letter)
            self.app.post_message(events.Key(key, None if letter == "\n" else letter))
        await self.pilot.pause()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()

    async def until(self, phrase):
        for _ in range(400):
            if phrase in " ".join(self.text.split()):
                return
            await self.pilot.pause(0.05)
        self.sees(phrase)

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
