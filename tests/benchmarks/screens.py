"""The full-screen app, on a real pseudo-terminal of 140 by 40."""

import os
from collections import defaultdict
from contextlib import closing
from functools import partial
from itertools import count
from sqlite3 import connect
from statistics import median, quantiles

from tests.benchmarks import peers
from tests.benchmarks.bench import TUTOR, in_turns, ms, process_seconds, times
from tests.benchmarks.terminal import Terminal
from tutor.course.progress import Progress
from tutor.course.store import Store
from tutor.data.load import load
from tutor.explain.problem import pose
from tutor.explain.settings import Settings
from tutor.quiz.drilling import Drilling
from tutor.quiz.skills import SKILLS
from tutor.quiz.tasks.brief import Brief, parts_for
from tutor.quiz.tasks.catalogue import task_stage

RIGHT, LEFT, UP, DOWN, HOME, END = (f"\x1b[{letter}" for letter in "CDABHF")
_PRESSES = 40
_TOUR = {
    "After 8 changes of linkage": "l" * 8,
    "Then the scaling and the metric": "ssm",
    "Then the cut, with its own changes": "csls",
    "Then compare, with its own changes": "vs",
    "Then back to the replay, and a change there": "\x1b\x1bs",
}
_FRESH = count()  # the same quiz would be resumed


def _launch(command, text):
    with Terminal(command) as terminal:
        return terminal.seconds_to_settle(text)


def _veteran_home(bench):
    path, skills = bench.folder / "veteran" / "progress.sqlite", list(SKILLS)
    Progress(store=Store(path))
    rows = [
        (i, f"question {i}", skills[i % len(skills)], i % 3 / 2, 0, "wrong-cell" * (i % 3 == 0)) for i in range(50_000)
    ]
    with closing(connect(path)) as connection, connection:
        connection.executemany("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?, ?)", rows)
    return ["env", f"LINKAGE_TUTOR_HOME={path.parent}", *TUTOR]


def launch(bench):
    small, large = bench.points(12), bench.points(2000)
    cases = {
        "Replay, bundled": ([*TUTOR, "replay", "five-points"], "Distance sheet"),
        "Replay, a file of 12 points": ([*TUTOR, "replay", small], "Distance sheet"),
        "Home screen": (TUTOR, "Watch a replay"),
        "Home screen, 50,000 saved answers": (_veteran_home(bench), "Mastery"),
        "Lesson": ([*TUTOR, "learn"], "Four houses"),
        "Floor: a one-widget Textual app that imports NumPy": (
            [*peers.ONE_WIDGET[:2], f"import numpy{peers.ONE_WIDGET[2]}"],
            "count 0",
        ),
    }
    yield "Launch to", "Ours", "SciPy and Matplotlib", "Ratio"
    script, *ours = in_turns(
        [partial(process_seconds, [*peers.DENDROGRAM, small]), *(partial(_launch, *case) for case in cases.values())],
        11,
    )
    yield from ((name, ms(took), ms(script), times(took, script)) for name, took in zip(cases, ours, strict=True))
    replay = partial(_launch, [*TUTOR, "replay", large], "Distance sheet")
    script, took = in_turns([partial(process_seconds, [*peers.DENDROGRAM, large]), replay], 3)
    yield "Replay, a file of 2,000 points", ms(took), ms(script), times(took, script)


def _answers(path):
    sitting = Drilling("", [task_stage("build", pose(load(path), Settings()), Brief(parts_for("cells", exam=False)))])
    for _ in range(_PRESSES):
        yield sitting.question.answer
        sitting.say(sitting.question.answer)


def _presses(path, n, peer):
    def in_turn(terminal, key):
        return terminal.seconds_to_repaint(key), peer.seconds_to_repaint(RIGHT)

    with Terminal([*TUTOR, "replay", path]) as terminal:
        terminal.seconds_until("would merge")
        prepare, press = partial(terminal.seconds_to_repaint, quiet=0.5), partial(in_turn, terminal)
        steps, backs = [], []
        for merge in (1, n // 4, n // 2, 3 * n // 4, n - 2):
            prepare(f"j{merge}\r", quiet=0.15)
            steps += [press(RIGHT) for _ in range(5)]
            backs += [press(LEFT) for _ in range(5)]
        yield "Step", steps
        yield "Back", backs
        yield "Jump", [press(key) for key in (HOME, END) * (_PRESSES // 2)]
        prepare(f"j{n // 3}\r")
        yield "Scroll the sheet", [press(DOWN) for _ in range(_PRESSES)]
        yield "100 arrows at once", [(prepare(key * 100), None) for key in (RIGHT, LEFT) * 2]
        prepare("c")
        yield (
            "Move the cut",
            [press(key) for key in (*[LEFT] * 10, *[UP] * 5, *[DOWN] * 5, *[RIGHT] * 10, *[LEFT] * 10)],
        )
    with Terminal([*TUTOR, "quiz", path, "--seed", str(next(_FRESH))]) as terminal:
        terminal.seconds_until("What is")
        submissions, keys = [], []
        for answer in _answers(path):
            keys.append(in_turn(terminal, answer[0]))
            if answer[1:]:
                terminal.seconds_to_repaint(answer[1:])
            submissions.append(in_turn(terminal, "\r"))
        yield "Type in a cell", keys
        yield "Submit an answer", submissions
    if n <= 200:
        with Terminal([*TUTOR, "play", path]) as terminal:
            terminal.seconds_until("farthest pair")
            yield "Move a point in `play`", [in_turn(terminal, key) for key in (*[LEFT] * 10, *[RIGHT] * 10)]


def _against_peer(launches):
    """The middle launch speaks for all: now and then one waits on the scheduler from start to end."""
    by_speed = sorted(launches, key=lambda turns: median(ours for ours, _ in turns))
    ours, theirs = zip(*by_speed[len(launches) // 2], strict=True)
    if None in theirs:
        return ms(median(ours))
    slow = quantiles(ours, n=20, method="inclusive")[-1]
    return f"{ms(median(ours))}, {times(median(ours), median(theirs))}; {times(slow, median(theirs))}"


def repaint(bench):
    sizes, rows = (12, 166, 2000), defaultdict(lambda: defaultdict(list))
    with Terminal(peers.ONE_WIDGET) as peer:
        peer.seconds_until("count 0")
        for n in sizes * 3:
            for name, turns in _presses(bench.points(n), n, peer):
                rows[name][n].append(turns)
    yield "Median, and its ratio; the slowest 5%", *(f"{n:,} points" for n in sizes)
    yield from (
        (name, *(_against_peer(by_size[n]) if by_size[n] else "" for n in sizes)) for name, by_size in rows.items()
    )


def memory(bench):
    yield "At 5,000 points", "Peak memory"
    if not os.path.exists("/proc/self/status"):
        return
    with Terminal([*TUTOR, "replay", bench.points(5000)]) as terminal:
        terminal.seconds_until("would merge")
        yield "Replay, with the candidates shown", f"{terminal.peak_megabytes():.0f} MB"
        for name, keys in _TOUR.items():
            for key in keys:
                terminal.seconds_to_repaint(key, quiet=0.3, patience=10)
                while terminal.shows("esc cancels"):
                    terminal.drain(quiet=0.3)
            yield name, f"{terminal.peak_megabytes():.0f} MB"
