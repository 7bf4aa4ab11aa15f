"""The long runs of what the tests do briefly: simulated learners, and the monkey."""

import asyncio
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests import trials
from tests.monkey import rampage

_PROBLEMS = 10_000
_EVENTS = 50_000


def _trial(seed):
    complaints = trials.right_work_marked_wrong(seed)
    counts = Counter({"marked wrong": len(complaints)})
    for (mistake, what), count in trials.mistaken_work(seed, most=1).items():
        counts[what] += count
        complaints += [f"seed {seed}: {mistake} was not {what}"] * (not count and what in ("caught", "named"))
    sys.stderr.writelines(f"{complaint}\n" for complaint in complaints)
    kind = trials.generated(seed).data.kind
    counts["tried", kind], counts["guessed", kind] = trials.random_numbers_named(seed)
    return counts


def learners(bench):
    counts = Counter()
    with ProcessPoolExecutor() as pool:
        for found in pool.map(_trial, range(_PROBLEMS), chunksize=50):
            counts.update(found)

    def share(part, whole):
        return f"{counts[part]:,} of {counts[whole]:,}, {counts[part] / counts[whole]:.1%}"

    yield f"On {_PROBLEMS:,} problems", "Result"
    yield "Right answers marked wrong, in twelve pieces of work a problem", counts["marked wrong"]
    yield "Work with one mistake: caught", share("caught", "made")
    yield "That mistake named", share("named", "made")
    yield "Named alone, on some line or as the one cause of all", share("alone", "made")
    yield "Named alone at the very first slip", share("alone at once", "made")
    for kind in ("points", "distances", "similarities"):
        yield f"Random wrong numbers given a name, on {kind}", share(("guessed", kind), ("tried", kind))


def _rampage(seed):
    return asyncio.run(rampage(seed, 250))


def monkey(bench):
    with ProcessPoolExecutor() as pool:
        seen = sum(pool.map(_rampage, range(_EVENTS // 250)), Counter())
    yield "Screen", "Events without a crash"
    yield from ((screen, f"{count:,}") for screen, count in [*seen.most_common(), ("All", seen.total())])
