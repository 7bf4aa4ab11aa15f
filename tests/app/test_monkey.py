import pytest

from tests.monkey import STARTS, rampage
from tutor.app.destinations import _SCREENS


def test_the_monkey_knows_every_screen():
    assert STARTS.keys() == _SCREENS.keys()


@pytest.mark.parametrize("seed", range(len(STARTS)), ids=STARTS)
async def test_random_keys_clicks_and_resizes_crash_nothing(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert (await rampage(seed, 30)).total() == 30
