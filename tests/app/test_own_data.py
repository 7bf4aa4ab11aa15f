import pytest

from tests.driving import running
from tutor.app.own_data import OwnDataScreen


async def test_both_readings_are_shown_and_the_choice_lasts_until_the_text_changes():
    async with running(OwnDataScreen) as user:
        await user.paste("Tree,2019,2020\nOak,3,4\nElm,5,9")
        user.sees("If it names", "If it is a point", "Ctrl+L to choose")
        await user.press("ctrl+r", "2")
        user.sees("Read as 3 points")
        await user.type("1")
        user.sees("Ctrl+L to choose")


@pytest.mark.parametrize("form", ["'{}' ", '"{}"', "& '{}'", "escaped", "address"])
async def test_a_dropped_file_is_opened(tmp_path, form):
    path = tmp_path / "my trees (2).csv"
    path.write_text("name,x\nOak,1\nElm,5")
    escaped = str(path).replace(" ", "\\ ").replace("(", "\\(").replace(")", "\\)")
    async with running(OwnDataScreen) as user:
        await user.paste({"escaped": escaped, "address": path.as_uri()}.get(form, form.format(path)))
        user.sees("Read as 2 points", "Oak")
