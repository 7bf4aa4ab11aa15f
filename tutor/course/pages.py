"""From an authored page to one that can be sat: its prose, its figures and its questions."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial

from tutor.clustering.arrays import Pair
from tutor.course.challenges import Challenge, MovingCut, MovingPoint
from tutor.course.facts import computed, filled
from tutor.course.illustrations import Illustrations
from tutor.course.page_spec import ContentFault, PageSpec
from tutor.data.bundled import catalogue
from tutor.data.dataset import Dataset
from tutor.data.load import load, load_bundled, read_text
from tutor.explain import panels
from tutor.explain.figures import Scene
from tutor.explain.numbers import Numbers
from tutor.explain.problem import Problem, pose
from tutor.explain.settings import CHOICES, Settings
from tutor.marking.paper import Paper, Route
from tutor.marking.typed_names import named_pair
from tutor.marking.verdicts import Slip, Verdict
from tutor.quiz.questions import Hint, Question, Script, choice_question, number_question
from tutor.quiz.seeded_random import SeededRandom
from tutor.quiz.skills import SKILLS
from tutor.quiz.tasks.brief import PARTS, Brief, parts_for
from tutor.quiz.tasks.catalogue import task_names, task_stage
from tutor.quiz.work import Stage
from tutor.refusal import Refusal

_USUAL_PARTS = parts_for("cells", exam=False)


class AuthoredPage:
    def __init__(
        self, spec: PageSpec, *, introductory: bool = False, usual_parts: tuple[str, ...] = _USUAL_PARTS
    ) -> None:
        self.spec, self._introductory, self._usual_parts = spec, introductory, usual_parts
        self.numbers = Numbers() if spec.decimals is None else Numbers(spec.decimals)

    def stage(self, key: str | None = None) -> Stage:
        return Stage(key or self.spec.name, self.script, lambda: self.prose, in_use=self._in_use)

    def _in_use(self, usual: str) -> str:
        """A setting that has not been taught yet is left out."""
        if (named := self.spec.heading) is None or not usual:
            return usual
        if unknown := set(named) - CHOICES.keys():
            raise self.spec.fault("heading", f"'{min(unknown)}' is not one of {', '.join(CHOICES)}.")
        chosen = {getattr(self.problem.settings, setting) for setting in named}
        return " · ".join(part for part in usual.split(" · ") if part in chosen)

    @contextmanager
    def blaming(self, field: str) -> Iterator[None]:
        try:
            yield
        except ContentFault:
            raise
        except Refusal as refusal:
            raise self.spec.fault(field, refusal) from None

    @cached_property
    def problem(self) -> Problem:
        with self.blaming("table" if self.spec.table else "data"):
            data = self._dataset()
        chosen = self.spec.chosen_settings
        with self.blaming(" or ".join(chosen) or "data"):
            problem = pose(data, Settings(**chosen))
        route = Route(problem.n)
        with self.blaming("given"):
            for text in self.spec.given:
                route.merge(named_pair(problem.labels, route.holder, text))
        return problem.starting_with(route.merges) if route.merges else problem

    def _dataset(self) -> Dataset:
        if table := self.spec.table:
            return read_text(table, "example")
        name, folder = self.spec.data, self.spec.origin.folder
        if not name:
            raise Refusal("this page needs a dataset: give `data` or `table`.")
        if (path := (folder / name).resolve()).is_file():
            if not path.is_relative_to(folder.resolve()):
                raise Refusal("a data file must be in the lesson's own folder.")
            return load(str(path))
        if name not in catalogue():
            raise Refusal(f"'{name}' is neither a file beside the lesson nor a bundled dataset.")
        return load_bundled(name)

    def words(self, field: str, text: str, quoted: Callable[[str], str] = str) -> str:
        with self.blaming(field):
            return filled(text, lambda: self.problem, self.numbers, quoted)

    def line(self, field: str, text: str) -> str:
        return " ".join(self.words(field, text).split())

    def value(self, field: str, expression: str) -> float:
        with self.blaming(field):
            if isinstance(value := computed(expression, lambda: self.problem), str):
                raise Refusal(f"'{expression}' gives text, not a number.")
        return value

    @cached_property
    def prose(self) -> str:
        return self.words("text", self.spec.text, quoted=lambda text: re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text))

    @cached_property
    def merges_made(self) -> int | None:
        after: int | None = self.spec.after
        if after is None and self.spec.given:
            after = len(self.spec.given)
        if after is not None and not 0 <= after < self.problem.n:
            raise self.spec.fault("after", f"there are {self.problem.n - 1} merges.")
        return after

    def script(self, paper: Paper) -> Iterator[Question]:
        spec, then_show = self.spec, partial(self.scene, "then_show")
        if spec.task and spec.ask:
            raise spec.fault("ask", "a page has either a task or a question of its own.")
        if spec.move:
            yield self._challenge(paper)
        elif spec.ask:
            yield replace(self._question, after=then_show if spec.then_show else None)
        elif not spec.task:
            yield Question("", "", scene=partial(self.scene, "show"), id="read")
        else:
            yield from self._task(paper)
            if spec.why or spec.then_show:
                yield Question("", self.line("why", spec.why), scene=then_show, id="why")

    @cached_property
    def challenge(self) -> Challenge:
        if not (self.spec.ask and self.spec.solution and self.spec.show):
            raise self.spec.fault("move", "it needs `ask`, `show` and a `solution`.")
        with self.blaming("move"):
            return (MovingCut if self.spec.move == "cut" else MovingPoint)(self.problem, self.spec)

    def _challenge(self, paper: Paper) -> Question:
        spec, challenge = self.spec, self.challenge
        hints, why = [Hint(self.line("hints", hint)) for hint in spec.hints], self.line("why", spec.why)
        plain = Question(spec.skill, self.line("ask", spec.ask), hints=lambda: hints, explanation=lambda: why)
        placed = paper.get(plain.id) or spec.solution
        return replace(challenge.question(plain), after=lambda: replace(challenge.scene(placed), status=()))

    @cached_property
    def _task(self) -> Script:
        problem, parts = self.problem, self._usual_parts if self.spec.parts is None else tuple(self.spec.parts)
        if set(parts) - set(PARTS):
            raise self.spec.fault("parts", f"choose from {', '.join(PARTS)}.")
        given: list[Pair] = problem.history.path[: self.merges_made or 0]
        brief = Brief(
            parts,
            required=True,
            introductory=self._introductory,
            fixed_scale=self.spec.fixed_scale,
            given=given,
            merges=self.spec.merges,
            most_cells=self.spec.cells,
            k=self.spec.k,
            height=self.spec.cut,
            between=self.spec.between,
            seed=self.spec.name,
        )
        with self.blaming("task"):
            return task_stage(task_names([self.spec.task])[0], problem, brief).script

    @cached_property
    def _question(self) -> Question:
        skill, ask, why = self.spec.skill, self.line("ask", self.spec.ask), self.line("why", self.spec.why)
        hints = [Hint(self.line("hints", hint)) for hint in self.spec.hints]
        if skill not in SKILLS:
            raise self.spec.fault("skill", f"choose from {', '.join(SKILLS)}.")
        if any(len(wrong) != 2 for wrong in self.spec.wrong):
            raise self.spec.fault("wrong", "each entry must be a pair: the wrong answer, and why it is wrong.")
        if bool(self.spec.answer) == bool(self.spec.right):
            raise self.spec.fault("ask", "give either `answer`, for a number, or `right` and `wrong`, for a choice.")

        def scene() -> Scene:
            return self.scene("show")

        if expression := self.spec.answer:
            slips = [
                Slip("", self.value("wrong", wrong), "not it", self.line("wrong", words))
                for wrong, words in self.spec.wrong
            ]
            return number_question(
                skill, ask, [self.value("answer", expression)], self.numbers, scene, hints, why, slips
            )
        options = [(self.line("right", self.spec.right), Verdict("right"))]
        options += [
            (self.line("wrong", text), Verdict("wrong", self.line("wrong", words))) for text, words in self.spec.wrong
        ]
        if len({text.casefold() for text, _ in options}) < max(2, len(options)):
            raise self.spec.fault("wrong", "a choice needs at least one wrong option, and no two options alike.")
        return choice_question(skill, ask, SeededRandom(self.spec.name + ask).shuffled(options), scene, hints, why)

    def scene(self, field: str) -> Scene:
        if not (names := self.spec.show if field == "show" else self.spec.then_show):
            return Scene()
        problem = self.problem
        illustrations = Illustrations(
            problem,
            self.spec,
            self.merges_made if field == "show" else None,
            hides_lengths=field == "show" and bool(self.spec.answer),
        )
        with self.blaming(field):
            figures = [figure for name in names for figure in illustrations.named(name)]
        each_has_its_own = all(name.partition(" ")[2] in CHOICES["linkage"] for name in names)
        return Scene(
            problem.data.name,
            problem.in_use(problem.asked, method=not each_has_its_own),
            [panels.sharing_an_axis(figures)],
        )
