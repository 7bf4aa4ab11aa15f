import shutil

import pytest

from tests.web.visiting import Tab, hosting
from tutor.cli.main import main

LESSON = """format = 1
title = "Three towns"
table = "town,km\\nAsh,0\\nElm,4\\nOak,11"

[[page]]
name = "look"
text = "The closest two are {{ pair(1) }}."
ask = "How far apart are they?"
answer = "height(1)"
"""


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """A folder with the bundled site in a subfolder."""
    if not shutil.which("npm"):
        pytest.skip("needs npm on the PATH")
    folder = tmp_path_factory.mktemp("host")
    assert main(["site", "--out", str(folder / "a b" / "tutor")]) == 0
    return folder


@pytest.fixture
def visit(host, browser):
    """Opens tabs of one browser profile, and afterwards checks that they asked nothing of any other address."""
    context = browser.new_context(viewport={"width": 1200, "height": 760}, has_touch=True)
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    asked, errors = [], []
    context.on("request", lambda request: asked.append(request.url))
    context.on("weberror", lambda error: errors.append(error.error))
    with hosting(host) as root:

        def visit(link=""):
            return Tab(context, visit.site + link)

        visit.context, visit.site = context, f"{root}a%20b/tutor/"
        yield visit
    assert [url for url in asked if not url.removeprefix("blob:").startswith(root)] == []
    assert errors == []
