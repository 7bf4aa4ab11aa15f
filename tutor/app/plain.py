"""The line-by-line front for a quiz, an exam, a lesson or practice."""

from collections.abc import Generator, Iterator

from tutor.course.activities import Activity
from tutor.course.content import Course
from tutor.course.glossary import glossary
from tutor.explain.figures import Scene, plain
from tutor.quiz import review
from tutor.quiz.drilling import Drilling
from tutor.quiz.exam import Exam
from tutor.quiz.pointing import while_typing
from tutor.quiz.questions import Question
from tutor.quiz.sitting import Sitting
from tutor.text import clean
from tutor.views.plain_text import WIDTH, figure_text, print_lines, spoken, texts, wrapped_text

_TONES = {"bad": "Wrong. "}
_DRILL_WORDS = "hint, show, skip, back"
_EXAM_WORDS = "back, next, go N, clear, list, hand in"
_OUT_OF_ORDER = "A row can be typed at once, and any of its cells as A C = 5."


type Dialogue[T] = Generator[str, str | None, T]
"""It prints what it has to say, yields a prompt, and is sent the line that was typed; None at the end of the input."""


class PlainFront:
    def __init__(self, activity: Activity, course: Course | None, *, is_piped: bool = False) -> None:
        self.activity, self._course, self._is_piped = activity, course, is_piped
        self._seen: set[str] = set()

    def dialogue(self) -> Dialogue[None]:
        while (yield from self._sit()) and (following := (yield from self._finish())):
            self.activity = following

    def _scene_lines(self, scene: Scene) -> list[str]:
        """Only what has changed since it was last printed."""
        blocks = [
            [f"{scene.in_use} {plain(scene.status)}".strip()],
            wrapped_text(scene.sentence),
            *map(spoken, scene.figures),
        ]
        fresh = [line for block in blocks if any(block) and "\n".join(block) not in self._seen for line in block]
        self._seen = {"\n".join(block) for block in blocks}
        return fresh

    def _sit(self) -> Dialogue[bool]:
        """Whether the learner reached the end."""
        sitting, stage, warned = self.activity.sitting, None, ""
        print_lines([sitting.title, *self._usage(), *_feedback(sitting)])
        while question := sitting.question:
            if warned != (warned := self.activity.warning()):
                print(warned)
            if stage != (stage := sitting.stage):
                print_lines(_prose(sitting))
            print_lines(["", *self._scene_lines(sitting.scene()), *_asking(sitting, question)])
            line = yield from self._next_line(sitting, question)
            word = line.strip().lower() if line is not None else "quit"
            if word in ("quit", "exit"):
                return False
            if word == "restart" and self.activity.restart:
                self.activity, self._seen = self.activity.restart(), set()
                return (yield from self._sit())
            if word and word == self.activity.depth_word:
                self.activity.change_depth()
                print_lines(_feedback(sitting))
            elif word in ("?", "help", "glossary"):
                print_lines(
                    figure_text(glossary(self._course or Course.bundled())) if word == "glossary" else self._usage()
                )
            else:
                sitting.say(line or "")
                if question.preview and line and sitting.feedback and sitting.feedback.refuses:
                    print_lines(self._scene_lines(while_typing(sitting, clean(line))))
                print_lines(_feedback(sitting))
        return True

    def _next_line(self, sitting: Sitting, question: Question) -> Dialogue[str | None]:
        if not sitting.waiting:
            return (yield "> ")
        if isinstance(sitting, Drilling):
            # Only a lesson's pages need a pause: between a quiz's questions it would swallow a piped answer.
            return "" if question.judge and not sitting.is_looking_back else (yield "Press Enter to go on. ")
        line = yield "Press Enter to hand in. "
        # Answers that were piped to the end are handed in, once.
        return "" if line is None and self._is_piped and not self.activity.warning() else line

    def _finish(self) -> Dialogue[Activity | None]:
        activity = self.activity
        print_lines(["", *self._scene_lines(activity.ending())])
        slips = [] if activity.closing else review.slips(activity.sitting.outcomes)
        for number, slip in enumerate(slips, 1):
            print_lines(wrapped_text(f"Slip {number}. {review.in_a_sentence(slip)}"))
        offer = activity.offer()
        while offer or slips:
            choices = ["Type review N for a slip's working, or retry N to go on from it."] if slips else []
            if offer:
                choices.append(f"Go on to {offer.words}? (y/n)")
            word, _, which = ((yield " ".join([*choices, ""])) or "").strip().lower().partition(" ")
            if word not in ("review", "retry") or not slips:
                return offer.start() if offer and word in ("y", "yes") else None
            slip = slips[min(len(slips), max(1, int(which))) - 1 if which.isdecimal() else 0]
            self._seen = set()
            if word == "retry":
                return activity.retrying(slip)
            print_lines(self._scene_lines(review.slip_scene(slip)))
        return None

    def _usage(self) -> list[str]:
        words = [_EXAM_WORDS if self.activity.sitting.is_exam else _DRILL_WORDS, self.activity.depth_word]
        return wrapped_text(f"Type an answer, or: {', '.join(filter(None, words))}, glossary, quit. {_OUT_OF_ORDER}")


def _prose(sitting: Sitting) -> list[str]:
    if not (prose := sitting.stages[sitting.stage].prose()):
        return []
    from tutor.views.prose import prose_lines  # only lessons pay for importing the Markdown parser

    return ["", f"Page {sitting.stage + 1} of {len(sitting.stages)}", *texts(prose_lines(prose, WIDTH))]


def _asking(sitting: Sitting, question: Question) -> Iterator[str]:
    if sitting.waiting and question.judge:
        return
    number = f"{sitting.number}. " if isinstance(sitting, Exam) and sitting.number else ""
    yield from wrapped_text(" ".join(filter(None, [number + question.prompt, question.how, question.precision])))
    if question.listed:
        yield from (f"  {place}. {choice}" for place, choice in enumerate(question.choices, 1))
    if given := sitting.paper().get(question.id):
        yield f"Your answer so far: {given}"


def _feedback(sitting: Sitting) -> list[str]:
    feedback = sitting.feedback
    return wrapped_text(_TONES.get(feedback.tone, "") + feedback.text) if feedback else []
