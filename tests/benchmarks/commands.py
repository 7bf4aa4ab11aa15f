"""Whole processes, from start to exit."""

import json
import random
import shlex
import sys
from functools import partial
from pathlib import Path

import numpy as np

from tests.benchmarks import peers
from tests.benchmarks.bench import TUTOR, in_turns, ms, process_seconds, times
from tests.problems import likely_answers
from tutor.course.content import Course
from tutor.course.progress import Progress
from tutor.data.load import load
from tutor.explain.problem import pose
from tutor.explain.settings import Settings
from tutor.homework.taking import take


def solve(bench):
    small, large = bench.points(8), bench.points(2000)
    np.savetxt("sheet.csv", pose(load(large), Settings()).first, "%.4f", ",")
    floor = [sys.executable, "-c", "import sys, numpy; sys.modules['soupsieve'] = None; import bs4"]
    cases = {
        "`solve`, bundled, 7 points": ([*TUTOR, "solve", "three-groups"], [*peers.SCIPY, small]),
        "`solve`, a file of 8 points": ([*TUTOR, "solve", small], [*peers.SCIPY, small]),
        "`solve --format z`, 2,000 points": ([*TUTOR, "solve", large, "--format", "z"], [*peers.SCIPY, large]),
        "`solve --format z`, a 2,000-row matrix": (
            [*TUTOR, "solve", "sheet.csv", "--format", "z"],
            [*peers.MATRIX, "sheet.csv"],
        ),
        "Floor: importing NumPy and Beautiful Soup": (floor, [*peers.SCIPY, small]),
    }
    yield "Command", "Ours", "A SciPy script", "Ratio"
    for name, (command, peer) in cases.items():
        ours, theirs = in_turns([partial(process_seconds, command), partial(process_seconds, peer)], 15)
        yield name, ms(ours), ms(theirs), times(ours, theirs)


def _work_file(path):
    problem = pose(load(path), Settings())
    first = [problem.labels[point] for point in problem.tree.earliest]
    lines = [f"merge,{first[merge.left]},{first[merge.right]},{merge.height:.4f}\n" for merge in problem.tree.merges]
    Path(f"work-{path}").write_text("".join(lines), encoding="utf-8")
    return f"work-{path}"


def _hand_ins(pack):
    """One answer in five is a likely slip."""
    chance, folder = random.Random(1), Path(f"{pack}-in")
    folder.mkdir()
    for path in Path(pack, "assignments").iterdir():
        sitting = take(path, Progress(), folder / path.name).sitting
        while question := sitting.question:
            likely = likely_answers(question) if chance.random() < 0.2 else []
            sitting.say(chance.choice(likely or [question.answer]))
        assert json.loads((folder / path.name).read_bytes())["answers"]
    return folder


def _identifying(path):
    heights = pose(load(path), Settings("average", "manhattan", "z")).tree.heights
    return f"identify {path} '{' '.join(f'{height:.2f}' for height in heights)}'"


def every_command(bench):
    def timed(line):
        return ms(in_turns([partial(process_seconds, [*TUTOR, *shlex.split(line)])], 3)[0])

    small, large = bench.points(8), bench.points(2000)
    yield "Command", "Small", "Time", "Large", "Time"
    for options in ("", "--format json --k 4", "--format html", "--format markdown", "--format newick", "--divisive"):
        name = f"solve {options}".strip()
        yield (
            f"`{name}`",
            "8 points",
            timed(f"solve {small} {options}"),
            "2,000 points",
            timed(f"solve {large} {options}"),
        )
    yield (
        "`solve --all`",
        "8 points",
        timed(f"solve {small} --all"),
        "60 points",
        timed(f"solve {bench.points(60)} --all"),
    )
    np.savetxt("matrix.csv", pose(load(large), Settings()).first, "%.4f", ",")
    yield "`solve`, a matrix", "6 rows", timed("solve tan-six"), "2,000 rows", timed("solve matrix.csv")
    wide = bench.points(5000, 1000)
    yield (
        "`solve`, wide",
        "50 × 1,000",
        timed(f"solve {bench.points(50, 1000)}"),
        "5,000 × 1,000",
        timed(f"solve {wide}"),
    )
    yield (
        "`solve`, refused",
        "5,001 rows",
        timed(f"solve {bench.points(5001)}"),
        "1,000,000 rows",
        timed(f"solve {bench.points(10**6)}"),
    )
    for name in ("compare", "quiz --plain"):
        yield f"`{name}`", "8 points", timed(f"{name} {small}"), "2,000 points", timed(f"{name} {large}")
    yield (
        "`check`",
        "8 points",
        timed(f"check {small} {_work_file(small)}"),
        "2,000 points",
        timed(f"check {large} {_work_file(large)}"),
    )
    slips = [timed(f"check {path} work-{path} --linkage average") for path in (small, large)]
    yield "`check`, most lines wrong", "8 points", slips[0], "2,000 points", slips[1]
    yield "`identify`", "8 points", timed(_identifying(small)), "15 points", timed(_identifying(bench.points(15)))
    yield (
        "`generate`",
        "4 points",
        timed("generate --seed 5 --points 4"),
        "15, with a tie",
        timed("generate --seed 5 --points 15 --feature tie"),
    )
    for form in ("moodle", "html"):
        packs = [
            timed(f"worksheet --seed 1 --count {n} --linkage average --format {form} --out pack{n} --force")
            for n in (1, 200)
        ]
        yield f"`worksheet --format {form}`", "1 variant", packs[0], "200 variants", packs[1]
    marks = [timed(f"grade pack{n} {_hand_ins(f'pack{n}')} --force") for n in (1, 200)]
    yield "`grade`", "1 hand-in", marks[0], "200 hand-ins", marks[1]
    yield "`practice --plain`", "A round", timed("practice --plain"), "A mock exam", timed("practice --plain --exam")
    yield "`learn`", "A lesson", timed("learn ward --plain"), "The list", timed("learn --list")
    yield "`datasets`, `progress`", "`datasets`", timed("datasets"), "`progress`", timed("progress")
    Path("lesson").mkdir()
    Path("lesson/one.toml").write_bytes(Course.bundled().paths[0].read_bytes())
    yield "`lint`", "1 lesson", timed("lint lesson"), "The whole course", timed(f"lint {Course.bundled().folder}")
