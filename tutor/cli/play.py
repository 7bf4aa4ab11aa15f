from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from tutor.cli.launch import add_screen_options, launch
from tutor.cli.options import add_data, problem_from, settings_from
from tutor.explain.playground import Playground
from tutor.explain.sample import sample_problem

EXAMPLES = ["", "inversion --linkage centroid", "my-points.csv"]


def configure(parser: ArgumentParser) -> None:
    add_data(parser, optional="; or nothing, for six points to start from")
    add_screen_options(parser)


def run(options: Namespace) -> int:
    problem = problem_from(options) if options.data else sample_problem().but(**asdict(settings_from(options)))
    Playground.of(problem)  # a refusal belongs in the shell
    return launch(options, "play", problem)
