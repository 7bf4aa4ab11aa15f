"""The replay: stepping through merges or splits."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from tutor.app.background import Job
from tutor.app.commands import Command
from tutor.app.stepping import SteppingScreen
from tutor.clustering.arrays import Pair
from tutor.clustering.candidates import Candidates, survey
from tutor.explain.figures import Span, Target
from tutor.explain.narration import tree_change
from tutor.explain.next_setting import built
from tutor.explain.problem import PENCIL, Problem
from tutor.explain.replay import Replay
from tutor.explain.split_replay import SplitReplay
from tutor.marking.typed_names import pair_after
from tutor.refusal import Refusal
from tutor.views.page import Page


def replay_screen(problem: Problem, step: int = 0) -> SplitScreen | MergeScreen:
    """Steps count from 1, as they do on the screen."""
    if problem.settings.divisive:
        splits = SplitReplay.of(problem)
        return SplitScreen(splits.at_step(step - 1) if step else splits)
    return MergeScreen(Replay(problem).at_step(step - 1))


def splitting(problem: Problem) -> SplitScreen:
    return SplitScreen(SplitReplay.of(problem.by_splitting(True)))


class SplitScreen(SteppingScreen[SplitReplay]):
    noun = "split"
    about = (
        ("Distance sheet", "The cluster being split. <n> is its diameter; ▸ rows have joined the splinter group."),
        (
            "Mean dissimilarity",
            "Each object's mean distance to those that stay and to the splinter group. The largest gain moves.",
        ),
        ("Tree", "It grows from the root down. A split's height is the cluster's diameter."),
    )

    def page(self) -> Page:
        return Page(self.replay.scene())

    def adopt(self, problem: Problem) -> None:
        self.go(SplitReplay.of(problem).at_step(self.replay.step))

    def commands(self) -> Iterator[Command]:
        yield from self.stepping_commands()
        yield Command(
            "x", "Your turn: quiz me on this data", lambda: self.app.open("quiz", self.problem, "divisive", []), "quiz"
        )
        yield from self.other_commands()
        yield from self.setting_commands("metric", "scale")
        yield from self.scroll_commands()


class MergeScreen(SteppingScreen[Replay]):
    about = (
        (
            "Distance sheet",
            "A cell for each pair of clusters. <n> is the smallest, ▸ rows are going, the » row is arriving, "
            "and [n] are the cells in use. Click any cell to see where it came from.",
        ),
        (
            "Working",
            "The selected cell by the plain rule, by Lance-Williams and from the definition. They always agree.",
        ),
        ("Tree", "Each merge is drawn at its height. ↩ marks an inversion, a merge lower than one that it joins."),
        ("Points", "One colour and shape for each cluster; ○ is a point that is still alone."),
        (
            "Linkages",
            "Each linkage's height for the same pairs. ◂ is the pair it would merge, and ≠ means that it disagrees. "
            "Click a height, or press y, to see it measured on the points.",
        ),
        ("Merges (Z)", "SciPy's linkage matrix as it fills. A(+4) is A with four more points."),
    )

    def __init__(self, replay: Replay) -> None:
        super().__init__(replay)
        self._candidates: Candidates | None = None
        self._survey: Job | None = None

    def on_unmount(self) -> None:
        self._stop_asking()

    def on_screen_suspend(self) -> None:
        self._stop_asking()

    def page(self) -> Page:
        problem = self.problem
        if not self._candidates and problem.n <= PENCIL:
            self._candidates = survey(problem.first, problem.history, problem.linkages)
        elif not self._candidates and not self._survey:
            self.call_after_refresh(self._ask_every_linkage)
        return Page(self.replay.scene(self._candidates))

    def compute[T](self, words: str, size: int, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self._stop_asking()  # there is not the memory for both at once
        super().compute(words, size, work, then)

    def _ask_every_linkage(self) -> None:
        if self._candidates or self._survey or self.job or self.app.screen is not self:
            return
        problem = self.problem

        def arrive(outcome: Callable[[], Candidates]) -> None:
            self._candidates = outcome()
            self.redraw()

        self._survey = Job(self, "", lambda: survey(problem.first, problem.history, problem.linkages), arrive)

    def _stop_asking(self) -> None:
        if self._survey:
            self._survey.cancel()
        self._survey = None

    def go(self, replay: Replay) -> None:
        if replay.problem.history is not self.problem.history:
            self._stop_asking()
            self._candidates = None
        super().go(replay)

    def adopt(self, problem: Problem) -> None:
        self.go(
            Replay(
                problem,
                self.replay.position,
                self.replay.cursor if not self.replay.step and self.replay.beat != "update" else None,
            )
        )

    def commands(self) -> Iterator[Command]:
        replay = self.replay
        yield from self.stepping_commands()
        yield Command("up", "Select the previous cell", lambda: self.go(self.replay.walked(-1)), "cell")
        yield Command(
            "down", "Select the next cell and show its working", lambda: self.go(self.replay.walked(1)), "cell"
        )
        yield Command(
            "t",
            "At a tie, take the other pair",
            lambda: self._branch(replay.other_tie),
            "other tie" if replay.at_tie else "",
        )
        yield Command(
            "u", "Undo your own merges", lambda: self._branch(self._unbranched), "undo" if self.problem.given else ""
        )
        yield Command("y", "Why: how would the next linkage measure this cell?", lambda: self.go(replay.next_rival()))
        yield Command("x", "Your turn: quiz me from here", self._quiz_from_here, "quiz")
        yield from self.setting_commands("linkage")
        yield from self.other_commands()
        yield Command(
            "w",
            "What if? Merge any two clusters",
            partial(self._ask_pair, "Merge which two?", self._what_if),
            "what if",
        )
        yield from self.setting_commands("metric", "heights", "scale")
        yield Command("slash", "Select a cell by name", partial(self._ask_pair, "Which two clusters?", self._select))
        for key, by in {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}.items():
            yield Command(f"shift+{key}", f"Move the selection {key}", partial(self._nudge, *by))

    def _nudge(self, down: int, across: int) -> None:
        self.go(self.replay.nudged(down, across))

    def clicked(self, target: Target) -> None:
        if target[0] == "cell":
            self.replay = self.replay.selecting((int(target[1]), int(target[2])))
        elif target[0] == "candidate":
            one, other = sorted(map(int, target[2:]))
            self.replay = replace(self.replay.at_step(self.replay.step), cursor=(other, one), rival=str(target[1]))
        elif target[0] == "line":
            self.open_cut()

    def back(self) -> None:
        if self.replay.cursor:
            self.go(self.replay.selecting(None))
        else:
            super().back()

    def _ask_pair(self, label: str, then: Callable[[Pair], None]) -> None:
        replay, names = self.replay, self.problem.names
        clusters = names.tree.clusters_after(replay.choosing_step)
        if len(clusters) < 2:
            raise Refusal("Only one cluster is left. Step back first.")
        self._pause()
        selected = (
            " ".join(map(names.name, replay.cursor))
            if replay.cursor and set(replay.cursor) <= set(clusters.tolist())
            else ""
        )
        self.ask(
            label,
            lambda text: then(pair_after(names, replay.choosing_step, text)),
            selected if then == self._what_if else "",
        )

    def _select(self, pair: Pair) -> None:
        self.go(self.replay.selecting((max(pair), min(pair))))

    def _what_if(self, pair: Pair) -> None:
        self._branch(partial(self.replay.merging, pair))

    def _unbranched(self) -> Replay:
        if not self.problem.given:
            raise Refusal("You have made no merges of your own.")
        return Replay(self.problem.starting_with([]), self.replay.position)

    def _branch(self, choose: Callable[[], Replay]) -> None:
        before = self.problem

        def work() -> Replay:
            built((replay := choose()).problem)
            return replay

        def show(replay: Replay) -> None:
            self.go(replay)
            first = (
                f"{replay.problem.names.both(replay.pair)} merge here."
                if replay.problem.given
                else "Back on the linkage's own path."
            )
            self.alert = Span(f"{first} {tree_change(before, replay.problem)}", "accent")

        self.compute("Clustering", before.n, work, show)

    def _quiz_from_here(self) -> None:
        step = self.replay.choosing_step
        self.app.open("quiz", self.problem, "build", self.problem.history.path[: step % (self.problem.n - 1)])
