"""From an authored page to one that can be sat: its prose, its figures and its questions."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from functools import cached_property

from tutor.clustering.arrays import Pair
from tutor.course.content import PageSpec
from tutor.course.facts import computed, filled
from tutor.course.illustrations import Illustrations
from tutor.data.bundled import bundled_text, catalogue
from tutor.data.dataset import Dataset
from tutor.data.load import load, read_text
from tutor.explain.figures import Scene
from tutor.explain.numbers import Numbers
from tutor.explain.problem import Problem, pose
from tutor.explain.settings import CHOICES, Settings
from tutor.marking.ledger import Ledger
from tutor.marking.typed_names import named_pair
from tutor.marking.verdicts import Slip, Verdict
from tutor.quiz.questions import SKILLS, Hint, Question, Script, choice_question, number_question
from tutor.quiz.seeded_random import SeededRandom
from tutor.quiz.sitting import Stage
from tutor.quiz.tasks.brief import PARTS, Brief
from tutor.quiz.tasks.catalogue import task_names, task_stage
from tutor.refusal import Refusal


class AuthoredPage:
    def __init__(self, spec: PageSpec) -> None:
        self.spec, self.get = spec, spec.fields.get
        self.numbers = Numbers(self.get("decimals", 2))

    def stage(self, key: str | None = None) -> Stage:
        return Stage(key or self.spec.name, self.script, lambda: self.prose)

    @contextmanager
    def blaming(self, field: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise (
                refusal if str(refusal).startswith(f"{self.spec.file}, ") else self.spec.fault(field, refusal)
            ) from None

    @cached_property
    def problem(self) -> Problem:
        with self.blaming("table" if self.get("table") else "data"):
            data = self._dataset()
        chosen = {
            field.name: self.spec.fields[field.name] for field in fields(Settings) if field.name in self.spec.fields
        }
        with self.blaming(" or ".join(chosen) or "data"):
            problem = pose(data, Settings(**chosen))
        ledger = Ledger(problem) if self.get("given") else None
        with self.blaming("given"):
            for text in self.get("given", ()):
                assert ledger
                ledger.merge(named_pair(ledger.names, ledger.clusters, text))
        return problem.starting_with(ledger.truth.merged) if ledger else problem

    def _dataset(self) -> Dataset:
        if table := self.get("table"):
            return read_text(table, "example")
        name, folder = self.get("data"), self.spec.folder
        if not name:
            raise Refusal("this page needs a dataset: give `data` or `table`.")
        if (path := (folder / name).resolve()).is_file():
            if not path.is_relative_to(folder.resolve()):
                raise Refusal("a data file must be in the lesson's own folder.")
            return load(str(path))
        if name not in catalogue():
            raise Refusal(f"'{name}' is neither a file beside the lesson nor a bundled dataset.")
        return read_text(bundled_text(name), name)

    def words(self, field: str, text: str | None = None, quoted: Callable[[str], str] = str) -> str:
        with self.blaming(field):
            return filled(self.get(field, "") if text is None else text, lambda: self.problem, self.numbers, quoted)

    def line(self, field: str, text: str | None = None) -> str:
        return " ".join(self.words(field, text).split())

    def value(self, field: str, expression: str) -> float:
        with self.blaming(field):
            if isinstance(value := computed(expression, lambda: self.problem), str):
                raise Refusal(f"'{expression}' gives text, not a number.")
        return value

    @cached_property
    def prose(self) -> str:
        return self.words("text", quoted=lambda text: re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text))

    @cached_property
    def merges_made(self) -> int | None:
        after: int | None = self.get("after", len(self.get("given", ())) or None)
        if after is not None and not 0 <= after < self.problem.n:
            raise self.spec.fault("after", f"there are {self.problem.n - 1} merges.")
        return after

    def script(self) -> Script:
        if self.get("task"):
            if self.get("ask"):
                raise self.spec.fault("ask", "a page has either a task or a question of its own.")
            yield from self._task()
            if self.get("why") or self.get("then_show"):
                yield Question("", self.line("why"), scene=lambda: self.scene("then_show"))
        elif self.get("ask"):
            yield replace(self._question(), after=(lambda: self.scene("then_show")) if self.get("then_show") else None)
        else:
            yield Question("", "", scene=lambda: self.scene("show"))

    def _task(self) -> Script:
        problem, parts = self.problem, tuple(self.get("parts", PARTS))
        if set(parts) - set(PARTS):
            raise self.spec.fault("parts", f"choose from {', '.join(PARTS)}.")
        given: list[Pair] = problem.history.path[: self.merges_made or 0]
        brief = Brief(
            parts,
            required=True,
            fixed_scale=self.get("fixed_scale", False),
            given=given,
            merges=self.get("merges"),
            most_cells=self.get("cells"),
            k=self.get("k"),
            height=self.get("cut"),
            between=self.get("between"),
            seed=self.spec.name,
        )
        with self.blaming("task"):
            return task_stage(task_names([self.get("task", "")])[0], problem, brief).script()

    def _question(self) -> Question:
        skill, ask, why = self.get("skill", "concepts"), self.line("ask"), self.line("why")
        hints = [Hint(self.line("hints", hint)) for hint in self.get("hints", ())]
        if skill not in SKILLS:
            raise self.spec.fault("skill", f"choose from {', '.join(SKILLS)}.")
        if any(len(wrong) != 2 for wrong in self.get("wrong", ())):
            raise self.spec.fault("wrong", "each entry must be a pair: the wrong answer, and why it is wrong.")
        if bool(self.get("answer")) == bool(self.get("right")):
            raise self.spec.fault("ask", "give either `answer`, for a number, or `right` and `wrong`, for a choice.")

        def scene() -> Scene:
            return self.scene("show")

        if expression := self.get("answer"):
            slips = [
                Slip("", self.value("wrong", wrong), "not it", self.line("wrong", words))
                for wrong, words in self.get("wrong", ())
            ]
            return number_question(
                skill, ask, [self.value("answer", expression)], self.numbers, scene, hints, why, slips
            )
        options = [(self.line("right"), Verdict("right"))]
        options += [
            (self.line("wrong", text), Verdict("wrong", self.line("wrong", words)))
            for text, words in self.get("wrong", ())
        ]
        if len({text.casefold() for text, _ in options}) < max(2, len(options)):
            raise self.spec.fault("wrong", "a choice needs at least one wrong option, and no two options alike.")
        return choice_question(skill, ask, SeededRandom(self.spec.name + ask).shuffled(options), scene, hints, why)

    def scene(self, field: str) -> Scene:
        if not (names := self.get(field)):
            return Scene()
        problem = self.problem
        illustrations = Illustrations(problem, self.spec.fields, self.merges_made if field == "show" else None)
        with self.blaming(field):
            figures = [figure for name in names for figure in illustrations.named(name)]
        in_use = problem.in_use(problem.asked)
        if all(name.partition(" ")[2] in CHOICES["linkage"] for name in names):  # each names its own
            in_use = in_use.partition(" · ")[2]
        return Scene(problem.data.name, in_use, [figures])
