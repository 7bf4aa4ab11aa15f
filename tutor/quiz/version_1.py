"""Format version 1 stored answers by position. This finds the question that each one answered.

The order in which version 1 asked is fixed here, so that later changes to the tasks cannot shift an old answer.
"""

from collections.abc import Iterable, Iterator, Sequence

from tutor.quiz.questions import Question, Script, fault_in, in_full, verdict_on
from tutor.quiz.work import Effort, Stage, Work

_ASKED = {"answer", "cell", "pair", "height", "id", "count", "widest", "mean", "mover", "read", "why"}
"""The first word of each id that version 1 asked, beside the linkages' names."""
_WITHIN_A_MERGE = ("measuring", "pair", "height", "linkages", "update")


def _was_asked(question: Question) -> bool:
    first, *rest = question.id.split()
    return first in _ASKED or rest[:1] == ["cell"]


def _next_asked(script: Script, paper: dict[str, str]) -> Question | None:
    questions = [question for question in in_full(script, paper) if _was_asked(question)]
    if any(question.pair_named for question in questions):  # other linkages came before each new row
        merging = [question for question in questions if question.judge]
        merging.sort(key=lambda question: (question.step, _WITHIN_A_MERGE.index(question.skill)))
        questions = merging + [question for question in questions if not question.judge]
    return next((question for question in questions if question.id not in paper), None)


def exam_work(stages: Sequence[Stage], answers: Iterable[str]) -> tuple[Work, bool]:
    """From a hand-in's answers; and whether they reached the end. A skipped choice went on from the right one."""
    work, remaining, is_finished = Work(), iter(answers), True
    for stage in stages:
        paper: dict[str, str] = {}
        while question := _next_asked(stage.script, paper):
            if (text := next(remaining, None)) is None:
                is_finished = False
                break
            paper[question.id] = text if text and not fault_in(question, text) else ""
        work.papers[stage.key] = _without_needless_skips(stage.script, paper)
    return work, is_finished


def _without_needless_skips(script: Script, paper: dict[str, str]) -> dict[str, str]:
    """A skip stays only where a later answer depends on it. The others become blanks, and show nothing."""

    def applying(paper: dict[str, str]) -> set[str]:
        return {question.id for question in script(paper) if paper.get(question.id)}

    for skipped in reversed([question for question, text in paper.items() if not text]):
        without = {question: text for question, text in paper.items() if question != skipped}
        if applying(without) == applying(paper):
            paper = without
    return paper


def page_work(stage: Stage, moves: Iterable[str]) -> Work:
    """From everything that was typed on a lesson's page: wrong tries, hints and Enter too."""
    paper: dict[str, str] = {}
    efforts: dict[str, Effort] = {}
    remaining: Iterator[str] = iter(moves)
    while (question := _next_asked(stage.script, paper)) and (move := next(remaining, None)) is not None:
        if not question.judge:
            paper[question.id] = ""
        elif move and (text := _settled_by(move, question, efforts.setdefault(question.id, Effort()))):
            paper[question.id] = text
    return Work({stage.key: paper}, {stage.key: efforts}, stage.key)


def _settled_by(move: str, question: Question, effort: Effort) -> str | None:
    if move.lower() == "hint" and effort.hints < len(question.hints()):
        effort.hints += 1
    elif move.lower() in ("hint", "show", "skip"):
        effort.revealed = True
        return question.answer
    elif (verdict := verdict_on(question, move)).kind != "again":
        effort.tries.append((move, verdict))
        return move if verdict.credited else None
    return None
