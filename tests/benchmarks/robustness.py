"""The long runs of what the tests do briefly: simulated learners, and the monkey."""

import asyncio
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests import trials
from tests.monkey import rampage

_PROBLEMS = 10_000
_IDENTIFY_EVERY = 3
_EVENTS = 50_000


def _trial(seed):
    counts = Counter()
    counts["papers"], complaints = trials.right_papers(seed)
    counts["failed"] = len(complaints)
    counts["moved"], counts["silent"], _ = trials.far_out_numbers(seed)
    for (_, what), count in trials.mistaken_papers(seed, most=1).items():
        counts[what] += count
    kind = trials.generated(seed).data.kind
    counts["tried", kind], counts["guessed", kind] = trials.random_numbers_named(seed, tries=3)
    if seed % _IDENTIFY_EVERY == 0:
        missed, counts["stray"] = trials.identified(seed)
        counts["books"], counts["found"] = 1, int(not missed)
        complaints += [missed] if missed else []
    sys.stderr.writelines(f"{complaint}\n" for complaint in complaints)
    return counts


def learners(bench):
    counts = Counter()
    with ProcessPoolExecutor() as pool:
        for found in pool.map(_trial, range(_PROBLEMS), chunksize=50):
            counts.update(found)

    def share(part, whole):
        return f"{counts[part]:,} of {counts[whole]:,}, {counts[part] / counts[whole]:.1%}"

    yield f"On {_PROBLEMS:,} problems", "Result"
    yield "Right papers failed", share("failed", "papers")
    yield "A number 5 to 30 last places out, passed without a note", share("silent", "moved")
    yield "Work with one mistake: caught", share("caught", "made")
    yield "That mistake named alone", share("alone", "made")
    yield "Named alone at the very first slip", share("alone at once", "made")
    for kind in ("points", "distances", "similarities"):
        yield f"Random wrong numbers named as fact, on {kind}", share(("guessed", kind), ("tried", kind))
    yield "`identify` has the true method among its matches", share("found", "books")
    yield "`identify` matches random heights", share("stray", "books")


def _rampage(seed):
    return asyncio.run(rampage(seed, 250))


def monkey(bench):
    with ProcessPoolExecutor() as pool:
        seen = sum(pool.map(_rampage, range(_EVENTS // 250)), Counter())
    yield "Screen", "Events without a crash"
    yield from ((screen, f"{count:,}") for screen, count in [*seen.most_common(), ("All", seen.total())])
