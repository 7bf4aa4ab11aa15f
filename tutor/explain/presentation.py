"""A replay for a room: each answer stays hidden until the next key, so that the class can try first."""

from dataclasses import dataclass, replace

from tutor.clustering.tree import Tree
from tutor.explain import panels
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.figures import Figure, Scene, Step, Working, remark
from tutor.explain.narration import closest_word
from tutor.explain.problem import Problem
from tutor.explain.replay import BEATS, Replay, beat_status
from tutor.explain.split_replay import MOVE_RULE, START_RULE, SplitReplay
from tutor.explain.working import rule_in_words

_ASKED_SINGLY = 6
_WAIT = "Try it first. The next key shows the answer."


@dataclass(frozen=True, eq=False)
class Presentation:
    replay: Replay
    frame: int = 0
    """Within a beat, even frames ask and odd frames reveal."""

    @property
    def problem(self) -> Problem:
        return self.replay.problem

    @property
    def frames(self) -> int:
        replay = self.replay
        if replay.beat in ("find", "merge"):
            return 2
        return 2 * min(len(replay.new_cells), _ASKED_SINGLY) or 1

    @property
    def asking(self) -> bool:
        return self.frames > 1 and self.frame % 2 == 0

    def moved(self, by: int) -> Presentation:
        if 0 <= self.frame + by < self.frames:
            return replace(self, frame=self.frame + by)
        if not 0 <= self.replay.position + by <= self.replay.last:
            return self
        beside = Presentation(self.replay.at(self.replay.position + by))
        return beside if by > 0 else replace(beside, frame=beside.frames - 1)

    def scene(self) -> Scene:
        replay, problem, step = self.replay, self.problem, self.replay.step
        new = replay.new_cells
        if new:
            replay = replay.selecting(new[self.frame // 2])
        worker = panels.true_worker(problem, step)
        sheet, working, sentence = replay.sheet(worker), replay.working(worker), replay.sentence(worker)
        merges = replay.merges_made - (self.asking and replay.beat == "merge")
        if new:
            unseen = set(new[(self.frame + 1) // 2 :]) if self.frame + 1 < self.frames else set()
            asked = replay.cursor
            sheet = replace(
                sheet,
                text=lambda *cell: (
                    "?" if cell == asked and cell in unseen else "" if cell in unseen else worker.text(*cell)
                ),
            )
            working = replace(working, steps=worker.origin(new[self.frame // 2]) + worker.spread(new[0][0]))
        if self.asking:
            working, sentence = _asking(*self._prompt(replay)), _WAIT
            sheet = panels.sheet_figure(worker, step) if replay.beat == "find" else replace(sheet, lit=())
        # The finished tree's leaf order and axis would give later merges away.
        so_far = ClusterNames(problem.labels, Tree(problem.n, problem.tree.merges[:merges]))
        tree = panels.tree_figure(problem, so_far, merges, worker.numbers)
        tree = replace(tree, grouping=problem.names.grouping(so_far.tree.clusters_after(merges)))
        if tree.upright:  # the loneliest point's nearest neighbour, which the sheet shows, gives the axis a scale
            tree = replace(tree, top=max(sorted(row)[1] for row in problem.first.tolist()))
        top: list[Figure] = [
            sheet,
            tree if replay.position else (panels.points_figures(problem, tree.grouping) or [tree])[0],
        ]
        status = beat_status("merge", step, problem.n - 1, BEATS, replay.beat) if replay.position else []
        return Scene(problem.data.name, problem.in_use(worker.numbers), (top, [working]), sentence, status)

    def _prompt(self, replay: Replay) -> tuple[str, str]:
        """What to ask, and what to say if the room is stuck."""
        problem = self.problem
        if replay.beat == "find":
            return "Which two clusters merge next?", f"Stuck? Which cell is the {closest_word(problem)}?"
        if replay.beat == "merge":
            ask = f"At what height do {problem.names.both(replay.pair)} join?"
            return ask, "And how many clusters will be left, and which rows must go?"
        assert replay.cursor
        cell = problem.names.cell(replay.cursor, problem.scale.symbol)
        return f"What is {cell} under {problem.linkage.title} linkage?", f"Stuck? {rule_in_words(problem)}"


@dataclass(frozen=True, eq=False)
class SplitPresentation:
    """The same for divisive clustering: the last answer stays in view while the room is asked for the next."""

    replay: SplitReplay
    asking: bool = False

    def moved(self, by: int) -> SplitPresentation:
        if self.asking:
            return SplitPresentation(self.replay.at(self.replay.position + (by > 0)))
        position = self.replay.position - (by < 0)
        return SplitPresentation(self.replay.at(position), True) if 0 <= position < self.replay.last else self

    def scene(self) -> Scene:
        replay = self.replay
        scene, ahead = replay.scene(), replay.at(replay.position + 1)
        if not self.asking:
            return replace(scene, rows=(scene.rows[0][:2], scene.rows[1][:1]))
        ask, nudge = "Who moves to the splinter group next, if anyone?", MOVE_RULE
        if ahead.step != replay.step:
            ask, nudge = "Which cluster splits next, and at what height?", "Look for the largest diameter."
        elif replay.position == replay.starts[replay.step]:
            ask, nudge = "Who starts the splinter group?", START_RULE
        sheet = scene.rows[0][0] if ahead.step == replay.step else panels.first_sheet(replay.problem)
        return replace(scene, rows=([sheet], [_asking(ask, f"Stuck? {nudge}")]), sentence=_WAIT)


def _asking(question: str, nudge: str) -> Working:
    return Working("Ask the room", [Step("", []), remark(question, "accent"), Step("", []), remark(nudge, "dim")])
