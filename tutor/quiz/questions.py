"""What is asked, and the two common forms of question."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tutor.clustering.arrays import Pair
from tutor.explain.figures import Scene
from tutor.explain.numbers import Numbers
from tutor.marking.typed_numbers import readings
from tutor.marking.verdicts import UNREADABLE, Slip, Verdict, as_typed, diagnosis, more_decimals, too_coarse
from tutor.text import counted

SKILLS = {
    "measuring": "Measuring the first sheet",
    "pair": "Finding the next pair",
    "height": "Giving the height",
    "update": "Updating the new row",
    "linkages": "Telling linkages apart",
    "ward": "Ward and SSE",
    "reading": "Reading a tree and Z",
    "cutting": "Cutting a tree",
    "scaling": "Scaling and describing groups",
    "scores": "Judging a tree",
    "checking": "Finding errors",
    "divisive": "Divisive clustering",
    "concepts": "Concepts",
}


class Hint(NamedTuple):
    text: str
    lit: tuple[Pair, ...] = ()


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
    choices: Sequence[str] = ()
    likely: Callable[[], Iterable[str]] = tuple
    """Other answers that people give, for an LMS to recognise."""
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

    @property
    def precision(self) -> str:
        return f"(to {counted(self.numbers.decimals, 'decimal')})" if self.numbers and not self.whole else ""

    @property
    def answer_in_words(self) -> str:
        return f"{self.answer}: {self.choices[int(self.answer) - 1].rstrip('.')}" if self.choices else self.answer


Script = Generator[Question, str | None, None]
"""Yields questions, and is sent the answer to go on from, or None when an optional one is skipped."""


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
    true, low, high = values[0], min(values), max(values)

    def judge(text: str) -> Verdict:
        if not (found := readings(text)):
            return UNREADABLE
        places = numbers.places(true)
        if any(typed.fits(low, high, places) for typed in found):
            return Verdict("right", expected=true)
        for typed in found:
            if fitting := [slip for slip in slips if typed.fits(slip.value, slip.value, numbers.places(slip.value))]:
                return diagnosis(as_typed(typed, numbers), fitting, true)
            if too_coarse(typed, low, high, numbers):
                return more_decimals(numbers, true)
        return Verdict("wrong", f"Not {as_typed(found[0], numbers)}. {hints[0].text if hints else ''}", (), true)

    return Question(
        skill,
        prompt,
        numbers.text(true),
        judge,
        scene,
        lambda: hints,
        lambda: explanation,
        likely=lambda: [numbers.text(slip.value) for slip in slips],
        numbers=numbers,
        whole=float(true).is_integer(),
        after=after,
    )


def choice_question(
    skill: str,
    prompt: str,
    options: Sequence[tuple[str, Verdict]],
    scene: Callable[[], Scene] = Scene,
    hints: Sequence[Hint] = (),
    explanation: str = "",
    listed: bool = True,
) -> Question:
    """Answered by an option's number or its words. Unless `listed`, the scene itself shows the numbered options."""
    verdicts = {text.casefold(): verdict for text, verdict in options}
    verdicts |= {str(number): verdict for number, (_, verdict) in enumerate(options, 1)}
    numbers = [str(number) for number in range(1, len(options) + 1)]

    def judge(text: str) -> Verdict:
        text = text.strip().casefold()
        text = text if text in verdicts else text.removesuffix(" linkage")
        holding = [verdict for words, verdict in verdicts.items() if len(text) > 3 and text in words]
        if text not in verdicts and len(holding) == 1:
            return holding[0]
        return verdicts.get(text, Verdict("again", f"Type a number from 1 to {len(options)}."))

    answer = next(number for number in numbers if judge(number).credited)
    choices = [text for text, _ in options] if listed else ()
    return Question(skill, prompt, answer, judge, scene, lambda: hints, lambda: explanation, choices, lambda: numbers)
