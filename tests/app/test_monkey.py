import pytest
from textual.command import CommandList

from tests.driving import SMALL, running
from tests.monkey import STARTS, rampage
from tutor.app.destinations import _SCREENS


def test_the_monkey_knows_every_screen():
    assert STARTS.keys() == _SCREENS.keys()


@pytest.mark.parametrize("seed", range(len(STARTS)), ids=STARTS)
async def test_random_keys_clicks_and_resizes_crash_nothing(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert (await rampage(seed, 30)).total() == 30


@pytest.mark.parametrize("opening", [[], ["ctrl+p"]], ids=["menu", "search"])
@pytest.mark.parametrize("size", [(20, 5), (20, 3), (3, 20)], ids=str)
async def test_a_list_with_no_room_can_be_paged_and_is_whole_when_room_returns(opening, size):
    async with running(size=size) as user:
        await user.press(*opening)
        await user.wait()
        await user.press("down", "pagedown", "pageup")
        await user.pilot.resize_terminal(*SMALL)
        await user.press(*["escape"] * len(opening), "pagedown")
        user.sees("▸ 6 For lecturers")


async def test_a_search_that_starts_as_its_screen_is_taken_down_is_harmless():
    async with running() as user:
        await user.press("ctrl+p")
        await user.wait()
        await user.app.screen.query_one(CommandList).remove()  # the first thing to go
        await user.press("a", "escape")
        user.sees("For lecturers")
