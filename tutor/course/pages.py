"""From an authored page to one that can be sat: its prose, its figures and its questions."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from functools import cached_property

from tutor.clustering.arrays import Pair
from tutor.clustering.candidates import survey
from tutor.course.content import PageSpec
from tutor.course.facts import computed, filled
from tutor.data.bundled import bundled_text, catalogue
from tutor.data.dataset import Dataset
from tutor.data.load import load, read_text
from tutor.refusal import Refusal
from tutor.teaching import panels
from tutor.teaching.chance import Chance
from tutor.teaching.comparison import compare
from tutor.teaching.figures import Figure, Scene
from tutor.teaching.ledger import Ledger
from tutor.teaching.naming import named_pair
from tutor.teaching.numbers import Numbers
from tutor.teaching.problem import Problem, pose
from tutor.teaching.questions import SKILLS, Hint, Question, Script, Slip, Verdict, choice_question, number_question
from tutor.teaching.reading import Cut, cophenetic_sheet, share_bars
from tutor.teaching.replay import BEATS, Replay
from tutor.teaching.settings import CHOICES, Settings
from tutor.teaching.sitting import Page
from tutor.teaching.splitting import SplitReplay
from tutor.teaching.tasks.brief import PARTS, Brief
from tutor.teaching.tasks.catalogue import task_names, task_page

FIGURES = (
    "sheet",
    "tree",
    "points",
    "data",
    "working",
    "linkages",
    "merges",
    "groups",
    "heights",
    "columns",
    "greed",
    "cophenetic",
    "scores",
    "agreement",
)


class AuthoredPage:
    def __init__(self, spec: PageSpec) -> None:
        self.spec, self.get = spec, spec.fields.get
        self.numbers = Numbers(self.get("decimals", 2))

    def page(self, key: str | None = None) -> Page:
        return Page(key or self.spec.name, self.script, lambda: self.prose)

    @contextmanager
    def blaming(self, field: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise refusal if str(refusal).startswith(self.spec.where) else self.spec.fault(field, refusal) from None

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
                ledger.merge(named_pair(ledger.cast, ledger.clusters, text))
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
            return task_page(task_names([self.get("task", "")])[0], problem, brief).script()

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
        return choice_question(skill, ask, Chance(self.spec.name + ask).shuffled(options), scene, hints, why)

    def scene(self, field: str) -> Scene:
        if not (names := self.get(field)):
            return Scene()
        with self.blaming(field):
            figures = [figure for name in names for figure in self._figures(name, revealed=field == "then_show")]
        return Scene(self.problem.data.name, self.problem.in_use(self.problem.asked), [figures])

    def _cut(self, problem: Problem) -> Cut | None:
        if "cut" in self.spec.fields:
            return Cut.at(problem, self.get("cut", 0))
        return Cut.into(problem, self.get("k", 0)) if "k" in self.spec.fields else None

    def _figures(self, name: str, *, revealed: bool) -> list[Figure]:
        """`tree` is this page's tree; `tree single` or `points z` is the same under one other setting."""
        kind, _, other = name.partition(" ")
        if kind not in FIGURES:
            raise Refusal(f"there is no figure '{kind}'. Choose from {', '.join(FIGURES)}.")
        problem = self.problem
        if other:
            setting = next((setting for setting, choices in CHOICES.items() if other in choices), "linkage")
            problem = problem.but(**{setting: other})
        figures = self._drawn(kind, problem, None if revealed else self.merges_made)
        if not figures:
            raise Refusal(f"'{kind}' cannot be drawn for {problem.data.name}.")
        return [replace(figure, title=f"{figure.title}: {other}") for figure in figures] if other else figures

    def _drawn(self, kind: str, problem: Problem, after: int | None) -> list[Figure]:
        # A cut belongs to the finished tree, so a page that stops earlier shows none.
        cut, numbers = self._cut(problem) if after in (None, problem.n - 1) else None, problem.numbers(after or 0)
        made = problem.n - 1 if after is None else after
        tree = panels.tree_figure(problem, problem.cast, made, numbers)
        if kind in ("sheet", "working", "linkages") or (self.get("beat") and kind in ("tree", "points")):
            return self._from_replay(kind, problem, after or 0)
        if kind in ("groups", "heights", "greed"):
            cut = cut or Cut.suggested(problem)
            return {"groups": lambda: [cut.groups()], "heights": lambda: [cut.jumps()], "greed": cut.greed}[kind]()  # type: ignore[return-value]
        if kind in ("scores", "agreement"):
            comparison = compare(problem, cut.k if cut else None)
            return [comparison.score_table()] if kind == "scores" else comparison.truth_tables()
        grouping = cut.grouping if cut else problem.cast.grouping(problem.tree.clusters_after(after or 0))
        drawings: dict[str, Callable[[], list[Figure]]] = {
            "tree": lambda: [cut.tree() if cut else tree],
            "points": lambda: panels.points_figures(problem, grouping),
            "data": lambda: panels.data_tables(problem),
            "merges": lambda: [panels.merges_table(problem, problem.cast, made, numbers)],
            "columns": lambda: share_bars(problem),
            "cophenetic": lambda: [cophenetic_sheet(problem)],
        }
        return drawings[kind]()

    def _from_replay(self, kind: str, problem: Problem, after: int) -> list[Figure]:
        """With a beat, the figure is the replay's at that beat of the next merge; without, it is unmarked."""
        beat = self.get("beat")
        if problem.settings.divisive:
            scene = SplitReplay.of(problem).at_step(after).scene()
            return [scene.rows[1][0] if kind == "working" else panels.first_sheet(problem)]
        if beat not in (None, *BEATS) or after > problem.n - 2:
            raise Refusal(f"it needs a merge still to come, and a beat from {', '.join(BEATS)}.")
        if kind == "linkages":
            candidates = survey(problem.first, problem.history, problem.linkages)
            return [panels.candidates_table(problem, candidates, after, problem.numbers(after))]
        replay = Replay(problem).at(3 * after + 1 + BEATS.index(beat or "find"))
        if select := self.get("select"):
            replay = replay.selecting(
                named_pair(problem.cast, problem.tree.clusters_after(after + (beat == "update")), select)
            )
        if kind == "sheet" and not beat:
            return [replace(panels.sheet_figure(panels.true_worker(problem, after), after), cursor=replay.cursor)]
        top, bottom = replay.scene().rows
        return list({"sheet": top[:1], "tree": top[1:2], "points": top[2:], "working": bottom[:1]}[kind])
