"""What is asked, and the two common forms of question."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from itertools import permutations
from typing import NamedTuple, Protocol

from tutor.clustering.arrays import Pair
from tutor.explain.figures import Scene, Step, Target
from tutor.explain.numbers import Numbers
from tutor.marking.paper import Paper
from tutor.marking.typed_numbers import readings
from tutor.marking.verdicts import UNREADABLE, Foreseen, Slip, Verdict, foreseen_slips, judge_number
from tutor.refusal import Refusal
from tutor.text import counted


class Hint(NamedTuple):
    text: str
    lit: tuple[Pair, ...] = ()


class Mover(Protocol):
    """Something in a question's picture that can be moved. The answer is where it is put."""

    def nudged(self, text: str, across: int, up: int) -> str: ...

    def clicked(self, target: Target) -> str:
        """Nothing if that is no place for it."""


@dataclass(frozen=True, eq=False)
class Question:
    skill: str
    prompt: str
    answer: str = ""
    """A right answer, as it could be typed."""
    judge: Callable[[str], Verdict] | None = None
    """None makes it a page to read. It may raise Refusal, which asks again."""
    scene: Callable[[], Scene] = Scene
    """What is in view while it is open. Made on demand, since marking a hand-in needs no pictures."""
    hints: Callable[[], Sequence[Hint]] = tuple
    explanation: Callable[[], str] = str
    id: str = "answer"
    """What is asked, and never when. Answers are stored under it, so it must not change."""
    how: str = ""
    """How to type the answer, for where it is typed."""
    choices: Sequence[str] = ()
    listed: bool = True
    """Whether the choices are listed under it; otherwise its scene numbers them."""
    options: Callable[[], Iterable[str]] = tuple
    """The answers to offer where words cannot be typed."""
    foreseen: Callable[[], Iterable[Foreseen]] = tuple
    """For a number: the right ones first, then those that mistakes give."""
    numbers: Numbers | None = None
    """Set when the answer is a number."""
    whole: bool = False
    """Whether it is plainly a count or the like, so that asking for decimals would be noise."""
    unspoiled: str = ""
    """The prompt without the answers to earlier questions, for a page that shows all at once."""
    flows: bool = False
    """Whether the next question follows at once on the same screen."""
    optional: bool = False
    """Whether skipping costs nothing."""
    after: Callable[[], Scene] | None = None
    """What to show once it is settled."""
    group: str = ""
    """Neighbours with the same group are open together, to be answered in any order."""
    cell: Pair | None = None
    """The cell of the sheet that it is typed in."""
    pair_named: Callable[[str], Pair] | None = None
    """Reads the names of two clusters on its sheet."""
    step: int = 0
    """The merge that it belongs to."""
    working: Callable[[], Sequence[Step]] = tuple
    """The right working in full, for a review."""
    can_wait: bool = False
    """Whether an empty line puts it off."""
    preview: Callable[[str], Scene] | None = None
    """What is in view while an answer is being typed."""
    mover: Mover | None = None

    @property
    def wants_pair(self) -> bool:
        """Whether the answer is a pair, and so can be pointed at."""
        return self.pair_named is not None and self.cell is None

    @property
    def precision(self) -> str:
        return f"(to {counted(self.numbers.decimals, 'decimal')})" if self.numbers and not self.whole else ""

    def in_words(self, answer: str) -> str:
        """A choice's number with what it stands for."""
        if not (answer.isdecimal() and 0 < int(answer) <= len(self.choices)):
            return answer
        choice = self.choices[int(answer) - 1].rstrip(".")
        return f"{answer} ({choice})" if self.listed else choice


Script = Callable[[Paper], Iterable[Question]]
"""The questions that apply to a paper, in order. It stops at a blank on which the later ones depend.

An empty answer is one that was waived or given up: the script goes on as if it were right.
"""


def fixed[**P](task: Callable[P, Iterable[Question]]) -> Callable[P, Script]:
    """For a task whose questions do not depend on the answers, and so are made once."""

    @wraps(task)
    def script(*arguments: P.args, **named: P.kwargs) -> Script:
        questions = list(task(*arguments, **named))
        return lambda paper: questions

    return script


class _AllWaived(dict[str, str]):
    """A paper on which every blank has been given up."""

    def __missing__(self, question: str) -> str:
        return ""

    def __contains__(self, question: object) -> bool:
        return True

    def get(self, question: str, default: object = None) -> str:
        return self[question]


def in_full(script: Script, paper: Paper) -> list[Question]:
    """Every question, also those beyond a blank, as they would be if it were answered rightly."""
    return list(script(_AllWaived(paper)))


def fault_in(question: Question, text: str) -> str:
    """Why a text cannot be taken as an answer at all, without marking it; nothing if it can."""
    if question.numbers:
        return "" if readings(text) else UNREADABLE.words
    verdict = verdict_on(question, text)
    return verdict.words if verdict.kind == "again" else ""


def verdict_on(question: Question, text: str) -> Verdict:
    assert question.judge
    try:
        return question.judge(text)
    except Refusal as refusal:
        return Verdict("again", str(refusal))


def number_question(
    skill: str,
    prompt: str,
    values: Sequence[float],
    numbers: Numbers,
    scene: Callable[[], Scene],
    hints: Sequence[Hint],
    explanation: str,
    slips: Sequence[Slip] = (),
    after: Callable[[], Scene] | None = None,
) -> Question:
    """`values` holds the true answer first, then what the rounded numbers on screen lead to."""
    true = values[0]
    right = Foreseen(min(values), max(values), Verdict("right", expected=true))
    return Question(
        skill,
        prompt,
        numbers.text(true),
        partial(judge_number, values=values, numbers=numbers, slips=slips, advice=hints[0].text if hints else ""),
        scene,
        lambda: hints,
        lambda: explanation,
        foreseen=lambda: [right, *foreseen_slips(slips, numbers, true)],
        numbers=numbers,
        whole=float(true).is_integer(),
        after=after,
    )


def _names_the_same(text: str, option: str) -> bool:
    """For an option such as "A and B": the same two in either order, as a pair is typed anywhere else."""
    if not (pair := re.fullmatch(r"([\w+]+) (?:and|with) ([\w+]+)\.?", option.casefold())):
        return False
    typed = re.sub(r"\b(?:and|with)\b|\W", "", text)
    return typed in (one.replace("+", "") + other.replace("+", "") for one, other in permutations(pair.groups()))


def choice_question(
    skill: str,
    prompt: str,
    options: Sequence[tuple[str, Verdict]],
    scene: Callable[[], Scene] = Scene,
    hints: Sequence[Hint] = (),
    explanation: str = "",
    listed: bool = True,
) -> Question:
    """Answered by an option's number or its words."""
    verdicts = {text.casefold(): verdict for text, verdict in options}
    verdicts |= {str(number): verdict for number, (_, verdict) in enumerate(options, 1)}
    numbers = [str(number) for number in range(1, len(options) + 1)]

    def judge(text: str) -> Verdict:
        text = text.strip().casefold()
        text = text if text in verdicts else text.removesuffix(" linkage")
        holding = [verdict for words, verdict in options if _names_the_same(text, words)]
        holding = holding or [verdict for words, verdict in verdicts.items() if len(text) > 3 and text in words]
        holding = holding or [
            verdict for words, verdict in verdicts.items() if text.isalpha() and words.startswith(text)
        ]
        if text not in verdicts and len(holding) == 1:
            return holding[0]
        return verdicts.get(text, Verdict("again", f"Type a number from 1 to {len(options)}."))

    answer = next(number for number in numbers if judge(number).credited)
    return Question(
        skill,
        prompt,
        answer,
        judge,
        scene,
        lambda: hints,
        lambda: explanation,
        how="" if listed else "Type its number.",
        choices=[text for text, _ in options],
        listed=listed,
        options=lambda: numbers,
    )
