import pytest

from tests.monkey import rampage


@pytest.mark.parametrize("seed", range(8))
async def test_random_keys_clicks_and_resizes_crash_nothing(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert (await rampage(seed, 80)).total() == 80
