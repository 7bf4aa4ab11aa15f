"""The line-by-line front for a quiz, an exam, a lesson or practice."""

import sys

from tutor.cli.output import print_lines
from tutor.course.activities import Activity
from tutor.course.content import Course
from tutor.course.glossary import glossary
from tutor.explain.figures import Scene, plain
from tutor.text import clean
from tutor.views.plain_text import WIDTH, figure_text, spoken, texts, wrapped_text

_TONES = {"bad": "Wrong. "}


def _read(prompt: str) -> str | None:
    try:
        line = input(prompt)
    except EOFError:
        print()
        return None
    if not sys.stdin.isatty():  # a transcript shows what was answered
        print(clean(line[:200]))
    return None if line.strip().lower() in ("quit", "exit") else line


def sit_plainly(activity: Activity, course: Course | None) -> int:
    while _sit(activity, course):
        print_lines(["", *_scene_lines(activity.ending(), set())])
        offer = activity.offer()
        if not offer or (_read(f"Go on to {offer.words}? (y/n) ") or "").strip().lower() not in ("y", "yes"):
            break
        activity = offer.start()
    return 0


def _scene_lines(scene: Scene, seen: set[str]) -> list[str]:
    """Only what has changed since it was last printed."""
    blocks = [
        [f"{scene.in_use} {plain(scene.status)}".strip()],
        wrapped_text(scene.sentence),
        *map(spoken, scene.figures),
    ]
    fresh = [line for block in blocks if any(block) and "\n".join(block) not in seen for line in block]
    seen.clear()
    seen.update("\n".join(block) for block in blocks)
    return fresh


def _sit(activity: Activity, course: Course | None) -> bool:
    """Whether the learner reached the end."""
    sitting, page, warned = activity.sitting, None, ""
    seen: set[str] = set()
    commands = [
        *(["hint", "show"] if not sitting.exam else []),
        "skip",
        *(["back"] if activity.turns_back else []),
        "glossary",
        "quit",
    ]
    usage = f"Type an answer, or: {', '.join(commands)}."
    print_lines([sitting.title, usage])
    while question := sitting.question:
        if warned != (warned := activity.warning()):
            print(warned)
        if page != (page := sitting.stage) and (prose := sitting.stages[sitting.stage].prose()):
            from tutor.views.prose import prose_lines

            print_lines(["", f"Page {sitting.stage + 1} of {len(sitting.stages)}", *texts(prose_lines(prose, WIDTH))])
        print_lines(["", *_scene_lines(sitting.scene(), seen)])
        if not sitting.waiting or not question.judge:
            print_lines(wrapped_text(f"{question.prompt} {question.precision}"))
            print_lines(f"  {number}. {choice}" for number, choice in enumerate(question.choices, 1))
        # Only a lesson's pages need a pause: between a quiz's questions it would swallow a piped answer.
        line = (
            "" if sitting.waiting and question.judge else _read("Press Enter to go on. " if sitting.waiting else "> ")
        )
        if line is None:
            return False
        word = line.strip().lower()
        if word in ("?", "help", "glossary"):
            print_lines(figure_text(glossary(course or Course.bundled())) if word == "glossary" else [usage])
        elif word == "back" and activity.turns_back:
            sitting.turn(-1)
        else:
            sitting.say(line)
            if feedback := sitting.feedback:
                print_lines(wrapped_text(_TONES.get(feedback.tone, "") + feedback.text))
    return True
