"""Retakes the README's pictures from the real app: uv run python -m tests.pictures"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from tests.driving import running
from tests.problems import bundled
from tutor.app.replay import replay_screen

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"


def save(user, name):
    picture = user.app.export_screenshot(title="linkage-tutor", simplify=True)
    # The reader's own monospaced font will do, so the picture fetches nothing.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    (FOLDER / name).write_text(
        picture.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace"), encoding="utf-8"
    )


async def take():
    async with running(lambda: replay_screen(bundled("three-groups", linkage="complete")), (140, 38)) as user:
        await user.press(*["right"] * 15)
        save(user, "replay.svg")
    async with running(lambda: replay_screen(bundled("unequal-sizes", linkage="average")), (100, 24)) as user:
        await user.press("j", "2", "enter", "x")
        await user.answer("a c", "16")
        save(user, "quiz.svg")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["LINKAGE_TUTOR_HOME"] = home
        asyncio.run(take())
