"""Sets simulated learners to work and counts how they are marked. The tests run a few; the benchmark runs many."""

import random
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

import numpy as np

from tests.learners import WRITTEN, Learner, MistakenLearner, Pen, defined, mistakes_open_to, pens
from tests.problems import of_points
from tutor.clustering.linkages import LINKAGES
from tutor.explain.problem import pose
from tutor.marking.claims import read_claim
from tutor.marking.identify import Identification
from tutor.marking.reports import Checked
from tutor.marking.work_tables import WorkLine
from tutor.marking.written_work import placed
from tutor.quiz.drilling import Drilling
from tutor.quiz.exam import Exam
from tutor.quiz.generator import Request, generate
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.tasks.catalogue import task_stage


def checked(problem, lines):
    return Checked(problem, placed(problem, [WorkLine(*line) for line in lines]))


def generated(seed):
    draw, linkage = random.Random(seed), list(LINKAGES)[seed % 7]
    forms = ["points", "points", "matrix", *([] if LINKAGES[linkage].squares else ["similarities"])]
    return generate(Request(draw.randint(4, 7), linkage, draw.choice(forms)), seed)


def full_of_ties(seed):
    draw = random.Random(seed)
    unit, columns = draw.choice([1, 0.1, 0.37]), draw.randint(1, 2)
    points = [[draw.randint(0, 4) * unit for _ in range(columns)] for _ in range(draw.randint(3, 7))]
    return of_points(points, linkage=list(LINKAGES)[seed % 7])


def of_any_size(seed):
    """Half are full of ties, and their values run from 1e-4 to 1e6."""
    problem, draw = full_of_ties(seed) if seed % 2 else generated(seed), random.Random(f"size {seed}")
    if problem.data.kind == "similarities":
        return problem
    unit = draw.choice([1, 1, 1, 7.3, 10.0 ** draw.randint(-4, 5), 1.37 * 10.0 ** draw.randint(-4, 5)])
    return pose(
        replace(
            problem.data, values=np.array([[float(f"{v * unit:.10g}") for v in row] for row in problem.data.values])
        ),
        problem.settings,
    )


def right_learner(problem, draw, scale=None, *, with_cells=True):
    """One with habits that suit the size of the numbers. Cells that are not shown are rounded as the heights are."""
    scale = scale or draw.choice([problem.scale.name, *problem.linkage.other_scales])
    write = WRITTEN[scale][0]
    values = [
        write(cell) for step in range(problem.n - 1) for cell in problem.history.sheet(step).ravel().tolist() if cell
    ]
    values += [value / 2 for value in values] if scale == "half" else []
    habit = draw.choice(["one", "one", "by kind", "mixed"]) if with_cells else "one"
    suited = [pen for pen in pens(habit != "one" or draw.random() < 0.5) if pen.suits(values, problem.asked.places)]
    chosen = (draw.choice(suited),) * 3 if habit == "one" else tuple(draw.choice(suited) for _ in range(3))
    route = draw.choice(["update", "update", "calculator", "members"])
    return Learner(problem, route, draw.random(), scale, chosen, mixes=habit == "mixed")


def sat(problem, lines, *, exam):
    """The same work typed into a quiz. Gives the outcomes; a request for another digit gets the true value."""
    work = placed(problem, [WorkLine(*line) for line in lines]).paper
    brief = Brief(("sheet", "pair", "height", "row"), exam=exam)
    sitting = (Exam if exam else Drilling)("", [task_stage("build", problem, brief)])
    while question := sitting.question:
        is_open = not sitting.waiting
        sitting.say(work.get(question.id, question.answer) if is_open else "")
        if is_open and sitting.feedback and sitting.feedback.refuses:
            return sitting.outcomes if sitting.feedback.tone == "note" else [sitting.feedback]
    return sitting.outcomes


def right_papers(seed):
    """How many were marked, and the complaints about their marks: there should be none."""
    draw, problem, complaints = random.Random(seed), of_any_size(seed), []
    for with_cells in (True, False):
        learner = right_learner(problem, draw, with_cells=with_cells)
        lines = learner.paper(with_cells)
        who = f"seed {seed}, {learner.linkage} {learner.scale} {learner.route} {learner.pens} mixes={learner.mixes}"
        verdicts = checked(problem, lines).verdicts
        if faults := [
            (line, verdict.words) for line, verdict in zip(lines, verdicts, strict=True) if not verdict.credited
        ]:
            complaints.append(f"{who}: {faults[0]} in {lines}")
        if with_cells:
            outcomes = sat(problem, lines, exam=seed % 4 < 2)
            if faults := [one for one in outcomes if not hasattr(one, "verdict") or not one.verdict.credited]:
                complaints.append(f"{who}, in a quiz: {faults[0][-6:]}")
    return 3, complaints


def far_out_numbers(seed):
    """One number of a full paper is moved by 5 to 30 of the paper's last places. Was it passed without a note?"""
    draw, problem = random.Random(seed), of_any_size(seed)
    pen = right_learner(problem, draw, problem.scale.name).pens[0]._replace(drops_zeros=False)
    lines = Learner(problem, seed=seed, pens=(pen,) * 3).paper()
    at = draw.randrange(len(lines))
    value = Decimal(lines[at][3])
    moved = value + draw.choice((-1, 1)) * draw.randint(5, 30) * Decimal(1).scaleb(-pen.place(float(value)))
    if moved <= 0 or not value:
        return 0, 0, 0
    lines[at] = (*lines[at][:3], f"{moved:f}")
    verdict = checked(problem, lines).verdicts[at]
    return 1, int(verdict.credited and "exactly" not in verdict.words), int(verdict.credited)


def _shows(problem, lines):
    """Whether a paper has a number or a pair that is more than rounding away from right."""
    right, clusters = Learner(problem, "calculator"), {label: point for point, label in enumerate(problem.labels)}
    for do, one, other, value in lines:
        pair = clusters[one], clusters[other]
        true = defined(right.linkage, right.first, *pair)
        if abs(float(value) - WRITTEN[right.scale][0](true)) > 0.035:
            return True
        if do == "merge":
            if true > min(right.cell(*rival) for rival in combinations(right.clusters, 2)) + 0.035:
                return True
            right.merge(pair)
            clusters[right.name(pair)] = pair
    return False


def mistaken_papers(seed, most=None):
    """For each mistake that shows: was it caught, named, named alone somewhere, and named alone at its first slip?"""
    problem, counts = generated(seed), Counter()
    mistakes = mistakes_open_to(problem)
    for mistake in random.Random(seed).sample(mistakes, most or len(mistakes)):
        if _shows(problem, lines := MistakenLearner(problem, mistake).paper()):
            wrong = [verdict.mistakes for verdict in checked(problem, lines).verdicts if not verdict.credited]
            found = {
                "made": True,
                "caught": bool(wrong),
                "named": any(mistake in named for named in wrong),
                "alone": (mistake,) in wrong,
                "alone at once": wrong[:1] == [(mistake,)],
            }
            counts.update({(mistake, what): int(yes) for what, yes in found.items()})
    return counts


def random_numbers_named(seed, tries=10):
    """Wrong numbers at two decimals, from zero to twice the answer: how many were tried, and named as fact."""
    problem, draw = generated(seed), random.Random(seed)
    lines = Learner(problem).paper()
    at = draw.choice([at for at, line in enumerate(lines) if line[0] == "cell"])
    verdicts = [
        checked(problem, [*lines[:at], (*lines[at][:3], f"{draw.uniform(0, 2 * float(lines[at][3])):.2f}")]).verdicts[
            -1
        ]
        for _ in range(tries)
    ]
    wrong = [verdict for verdict in verdicts if verdict.kind == "wrong"]
    return len(wrong), sum(bool(verdict.mistakes) and " may be " not in verdict.words for verdict in wrong)


def identified(seed):
    """Whether a book's method is among the matches for its heights, and whether random heights match anything."""
    draw, base = random.Random(seed), of_any_size(seed).but(linkage="complete")
    settings = {"linkage": list(LINKAGES)[seed % 7]}
    if base.points is not None and np.ptp(base.points, axis=0).all():
        settings["scale"] = draw.choice(["none", "none", "z", "z-sample", "range"])
        if not LINKAGES[settings["linkage"]].squares:
            settings["metric"] = draw.choice(["euclidean", "manhattan", "chebyshev"])
    book = base.but(**settings)
    learner = right_learner(book, draw, with_cells=False)
    heights = [line[3] for line in learner.paper(with_cells=False)]
    draw.shuffle(heights)
    matches = Identification(base, read_claim(base, ", ".join(heights))).matches
    wanted = (book.settings.linkage, book.settings.metric, book.settings.scale, learner.scale)
    found = [
        (m.problem.settings.linkage, m.problem.settings.metric, m.problem.settings.scale, m.heights) for m in matches
    ]
    pen, top = Pen(3, in_figures=True), float(base.first.max()) or 1
    stray = ", ".join(pen(draw.uniform(0, top)) for _ in heights)
    complaint = (
        "" if wanted in found else f"seed {seed}: {wanted} {learner.route} {learner.pens[0]} {heights} gave {found}"
    )
    return complaint, bool(Identification(base, read_claim(base, stray)).matches)
