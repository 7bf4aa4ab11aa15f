import gc

from tests.driving import running
from tests.problems import scattered
from tutor.app.replay import replay_screen
from tutor.clustering.sheets import Sheets
from tutor.explain import memory


def arrays_held(n):
    living = gc.get_objects()
    firsts = {
        id(vars(one)["cells"])
        for one in living
        if type(one) is memory.FirstSheet and "cells" in vars(one) and len(one.cells) == n
    }
    sheets = [one for one in living if type(one) is Sheets and one.n == n]
    return len(firsts | {id(one.first) for one in sheets}) + len(sheets)


async def test_a_tour_holds_at_most_four_large_arrays_and_comes_back_to_the_same_screen(monkeypatch):
    monkeypatch.setattr(memory, "LARGE", 300)
    gc.disable()
    try:
        async with running(lambda: replay_screen(scattered(331, 3), 300)) as user:

            async def press(*keys):
                for key in keys:
                    await user.press(key)
                    await user.wait()
                    await user.wait()
                    assert arrays_held(331) <= 4, key

            await press(*"llsh")
            before = user.lines[3:]
            await press(*"cslsvs", "escape", "escape")
            assert user.lines[3:] == before
    finally:
        gc.enable()
