from pathlib import Path

import pytest


@pytest.fixture
def pack(run):
    Path("class.csv").write_text("Name;ID\nStudent One;1\n=Student Two;2\nÉlève Trois;3\n../Four;4\n", encoding="utf-8")
    arguments = (
        "worksheet",
        "--seed",
        5,
        "--roster",
        "class.csv",
        "--linkage",
        "average",
        "--questions",
        "build,count",
    )
    assert run(*arguments, "--out", "pack")[0] == 0
    Path("in").mkdir()
    return arguments
