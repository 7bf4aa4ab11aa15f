"""A page on which the learner moves a point or the cut, until an expression comes true."""

import re
from dataclasses import replace
from functools import partial

from tutor.course.facts import computed, filled
from tutor.course.illustrations import Illustrations
from tutor.course.page_spec import PageSpec
from tutor.explain import panels
from tutor.explain.cut import Cut
from tutor.explain.figures import Figure, PointsFigure, Scene, Span, Target
from tutor.explain.numbers import round_step
from tutor.explain.playground import Playground
from tutor.explain.problem import Problem
from tutor.marking.typed_numbers import readings
from tutor.marking.verdicts import Verdict
from tutor.quiz.questions import Question
from tutor.refusal import Refusal
from tutor.text import counted

_STEPS_TO_THE_ROOT = 25


class Challenge:
    """Each kind reads an answer into the problem and the page that its figures are drawn from."""

    how = ""

    def __init__(self, problem: Problem, spec: PageSpec) -> None:
        self.problem, self.spec = problem, spec

    def start(self) -> str:
        raise NotImplementedError

    def illustrations(self, text: str) -> Illustrations:
        raise NotImplementedError

    def nudged(self, text: str, across: int, up: int) -> str:
        raise NotImplementedError

    def clicked(self, target: Target) -> str:
        raise NotImplementedError

    def dressed(self, figure: Figure) -> Figure:
        return figure

    def state(self, text: str) -> str:
        """What the move has done so far."""
        raise NotImplementedError

    def readable(self, text: str) -> str:
        """The text, or the start while it is half typed."""
        try:
            self.illustrations(text)
        except Refusal:
            return self.start()
        return text

    def is_met(self, text: str) -> bool:
        """Without a goal, it is enough to have moved it."""
        return self._meets_goal(self.illustrations(text)) if self.spec.goal else self.readable(text) != self.start()

    def _meets_goal(self, now: Illustrations) -> bool:
        return bool(computed(self.spec.goal, lambda: now.problem, line=now.spec.cut or 0))

    def scene(self, text: str) -> Scene:
        now = self.illustrations(self.readable(text))
        figures = [self.dressed(figure) for name in self.spec.show for figure in now.named(name)]
        status = [Span("✓ That does it: press Enter", "good")] if self.spec.goal and self._meets_goal(now) else []
        status.insert(0, Span(filled(self.spec.watch, lambda: now.problem, now.problem.asked) + "  ", "accent"))
        return Scene(
            now.problem.data.name,
            now.problem.in_use(now.problem.asked),
            [panels.sharing_an_axis(figures)],
            status=status,
        )

    def question(self, plain: Question) -> Question:
        def judge(text: str) -> Verdict:
            return Verdict("right") if self.is_met(text) else Verdict("again", f"Not yet. {self.state(text)}")

        scene = partial(self.scene, self.start())
        return replace(
            plain, answer=self.spec.solution, judge=judge, scene=scene, preview=self.scene, mover=self, how=self.how
        )


class MovingPoint(Challenge):
    how = "Arrows, or type a place."

    def __init__(self, problem: Problem, spec: PageSpec) -> None:
        super().__init__(problem, spec)
        if spec.move not in problem.labels:
            raise Refusal(f"'{spec.move}' is neither a point of this data nor 'cut'.")
        self._ground = Playground.of(problem, problem.labels.index(spec.move))

    def _text(self, place: list[float]) -> str:
        return ", ".join(f"{value:.10g}" for value in place)

    def _moved(self, text: str) -> Playground:
        words = re.split(r"[\s,;]+", text.strip().removeprefix(self.spec.move).strip(" ()"))
        place = [found[0].value for found in map(readings, words) if found]
        if not len(words) == len(place) == len(self._ground.place):
            raise Refusal(f"Type where {self.spec.move} goes, such as {self.start()}, or use the arrows.")
        return self._ground.moved_to(place)

    def start(self) -> str:
        return self._text(self._ground.place)

    def illustrations(self, text: str) -> Illustrations:
        return Illustrations(self._moved(text).problem, self.spec, self.spec.after)

    def nudged(self, text: str, across: int, up: int) -> str:
        return self._text(self._moved(self.readable(text)).nudged(across, up).place)

    def clicked(self, target: Target) -> str:
        return self._text(self._ground.snapped([*map(float, target[2:])])) if target[0] == "at" else ""

    def state(self, text: str) -> str:
        problem = self._moved(text).problem
        merges = [problem.names.both(merge.pair) for merge in problem.tree.merges[:2]]
        return f"There, {' merge, then '.join(merges)}." if len(merges) > 1 else "Keep moving it."

    def dressed(self, figure: Figure) -> Figure:
        ground = self._ground
        return replace(figure, frame=ground.frame, held=ground.held) if isinstance(figure, PointsFigure) else figure


class MovingCut(Challenge):
    how = "Arrows, or type a height."

    def __init__(self, problem: Problem, spec: PageSpec) -> None:
        super().__init__(problem, spec)
        self._root = float(problem.tree.heights.max()) or 1
        self._step = round_step(self._root / _STEPS_TO_THE_ROOT)

    def _height(self, text: str) -> float:
        if not (found := readings(text)):
            raise Refusal("Type a height, or use the arrows.")
        Cut.at(self.problem, found[0].value)
        return found[0].value

    def _text(self, distance: float) -> str:
        return f"{self.problem.scale.height(round(distance / self._step) * self._step):.4g}"

    def start(self) -> str:
        return f"{self.spec.cut:g}" if self.spec.cut is not None else self._text(0)

    def illustrations(self, text: str) -> Illustrations:
        return Illustrations(self.problem, replace(self.spec, cut=self._height(text)), None)

    def state(self, text: str) -> str:
        return f"A line there gives {counted(Cut.at(self.problem, self._height(text)).k, 'cluster')}."

    def nudged(self, text: str, across: int, up: int) -> str:
        cut = Cut.at(self.problem, self._height(self.readable(text)))
        return self._text(min(max(0, (cut.line or 0) + (across + up) * self._step), 1.1 * self._root))

    def clicked(self, target: Target) -> str:
        return self._text(float(target[1])) if target[0] == "line" else ""
