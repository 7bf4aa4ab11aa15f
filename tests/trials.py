"""Sets simulated learners to work and counts how they are marked. The tests run a few; the benchmark runs many."""

import random
from collections import Counter

from tests.learners import Learner, MistakenLearner, defined, mistakes_open_to
from tests.problems import of_points
from tutor.clustering.linkages import LINKAGES
from tutor.marking.ledger import Ledger
from tutor.marking.marker import Marker
from tutor.marking.mistakes import common_cause
from tutor.marking.written_work import mark_work
from tutor.quiz.generator import Request, generate
from tutor.quiz.sitting import Sitting
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.tasks.catalogue import task_stage


def generated(seed):
    chance, linkage = random.Random(seed), list(LINKAGES)[seed % 7]
    forms = ["points", "points", "matrix"] + ["similarities"] * (not LINKAGES[linkage].squares)
    return generate(Request(chance.randint(4, 7), linkage, chance.choice(forms)), seed)


def full_of_ties(seed):
    chance = random.Random(seed)
    unit, columns = chance.choice([1, 0.1, 0.37]), chance.randint(1, 2)
    points = [[chance.randint(0, 4) * unit for _ in range(columns)] for _ in range(chance.randint(3, 7))]
    return of_points(points, linkage=list(LINKAGES)[seed % 7])


def right_work_marked_wrong(seed):
    """Complaints about a right learner's marks: there should be none."""
    chance = random.Random(seed)
    problem = full_of_ties(seed) if seed % 2 else generated(seed)
    scales = [problem.scale.name, *problem.linkage.other_scales]
    shown = problem.but(heights=chance.choice(scales))
    complaints = []
    for style in ("exact", "rounding", "truncating", "averaging"):
        for with_cells in (True, False):
            lines = Learner(problem, style, seed, chance.choice(scales), chance.choice([None, 3])).paper(with_cells)
            verdicts = mark_work(problem, lines)
            complaints += [
                f"{style} paper {line}: {v.words}" for line, v in zip(lines, verdicts, strict=True) if not v.credited
            ]
        exam = chance.random() < 0.5
        sitting = Sitting("", [task_stage("build", shown, Brief(exam=exam))], exam=exam)
        if complaint := Learner(shown, style, seed).sit(sitting):
            complaints.append(f"{style} quiz {complaint}")
    return [f"seed {seed}, {shown.in_use(shown.asked)}: {complaint}" for complaint in complaints]


def _shows(problem, mistake):
    """Whether the mistake puts a number or a pair on the page that is more than rounding away from right."""
    learner, right = MistakenLearner(problem, mistake), Learner(problem)
    for line in learner.paper():
        pair = tuple(right.named(name) for name in line[1:3])
        true = defined(right.linkage, right.first, *pair)
        if abs(float(line.value) - float(right.written(true))) > 0.035:
            return True
        if line.do == "merge":
            if true > right.cell(*right.choose()) + 0.035:
                return True
            right.merge(pair)
    return False


def mistaken_work(seed, most=None):
    """For each mistake that shows: was it caught, named, named alone somewhere, and named alone at its first slip?"""
    problem, counts = generated(seed), Counter()
    mistakes = mistakes_open_to(problem)
    for mistake in random.Random(seed).sample(mistakes, most or len(mistakes)):
        if _shows(problem, mistake):
            wrong = [
                v.mistakes for v in mark_work(problem, MistakenLearner(problem, mistake).paper()) if not v.credited
            ]
            found = {
                "made": True,
                "caught": bool(wrong),
                "named": any(mistake in named for named in wrong),
                "alone": (mistake,) in wrong or common_cause(wrong) == mistake,
                "alone at once": wrong[:1] == [(mistake,)],
            }
            counts.update({(mistake, what): int(yes) for what, yes in found.items()})
    return counts


def random_numbers_named(seed, tries=20):
    """Wrong numbers at two decimals, from zero to twice the answer: how many were tried, and how many got a name."""
    problem, chance = generated(seed), random.Random(seed)
    step = chance.randrange(problem.n - 2)
    ledger = Ledger(problem, sheet_in_view=True).follow(problem.history.path[: step + 1])
    merged = problem.n + step
    marker = Marker(ledger, (merged, chance.choice([c for c in ledger.truth.clusters if c != merged])), "cell")
    verdicts = [marker.judge(f"{chance.uniform(0, 2 * marker.expected):.2f}") for _ in range(tries)]
    wrong = [verdict for verdict in verdicts if verdict.kind == "wrong"]
    return len(wrong), sum(bool(verdict.mistakes) for verdict in wrong)
