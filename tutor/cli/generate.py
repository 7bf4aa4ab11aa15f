import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from tutor.data.write import dataset_csv
from tutor.explain.aliases import usual_name
from tutor.explain.settings import CHOICES
from tutor.quiz.generator import FEATURES, FORMS, Request, generate
from tutor.quiz.seeded_random import fresh_seed

EXAMPLES = ["--seed 7 --points 6 --linkage average --form matrix", "--seed 1 --feature inversion"]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same problem anywhere")
    parser.add_argument("--points", type=int, default=5, metavar="N", help="4 to 15 (default: 5)")
    parser.add_argument(
        "--linkage",
        type=partial(usual_name, "linkage"),
        choices=CHOICES["linkage"],
        help="default: complete, or what the feature needs",
    )
    parser.add_argument(
        "--metric", type=partial(usual_name, "metric"), choices=("euclidean", "manhattan"), default="euclidean"
    )
    parser.add_argument("--form", choices=FORMS, default="points", help="default: points in two columns")
    parser.add_argument("--feature", choices=FEATURES, help="something that the problem must show")


def run(options: Namespace) -> None:
    seed = fresh_seed() if options.seed is None else options.seed
    problem = generate(Request(options.points, options.linkage, options.form, options.feature, options.metric), seed)
    print(dataset_csv(problem.data), end="")
    if options.seed is None or options.linkage is None:
        print(f"Seed {seed}, made for {problem.linkage.title} linkage.", file=sys.stderr)
