"""Checking an author's folder: the form of every file, and that every question can be answered."""

import re
from collections import Counter
from collections.abc import Iterator

from tutor.course.content import Course, Item, read_file
from tutor.course.pages import AuthoredPage
from tutor.data.load import load
from tutor.quiz.drilling import Drilling
from tutor.refusal import Refusal
from tutor.text import clean


def lint(course: Course) -> tuple[list[str], Counter[str]]:
    """Every fault, each naming its file and field, and a count of what was checked."""
    faults: list[str] = []
    items: dict[str, Item] = {}
    checked: Counter[str] = Counter()
    for path in course.paths:
        found, in_form = read_file(path, course.folder)
        faults += in_form
        for item in found:
            if items.setdefault(item.key, item) is not item:
                faults.append(str(item.pages[0].fault("name", f"another {item.kind} is called '{item.name}'.")))
            checked[item.kind] += 1
    for item in items.values():
        for spec in item.pages if item.kind != "term" else ():
            page = AuthoredPage(spec)
            try:
                faults += _false_claims(page)
                _prove_challenge(page)
                checked["question"] += (asked := _played(page))
                if item.kind != "lesson" and not asked:
                    raise spec.fault("ask", f"this {item.kind} asks nothing: give `ask` or `task`.")
                if spec.lesson is not None and f"lesson:{spec.lesson}" not in items:
                    raise spec.fault("lesson", "there is no lesson of that name.")
            except Refusal as refusal:
                faults.append(str(refusal))
    faults += _untaught_terms(list(items.values()))
    for path in course.data_files(items.values()):
        try:
            load(str(path))
            checked["dataset"] += 1
        except Refusal as refusal:
            faults.append(f"{clean(path.relative_to(course.folder).as_posix())}: {refusal}")
    return list(dict.fromkeys(faults)), checked


def _false_claims(page: AuthoredPage) -> Iterator[str]:
    for claim in page.spec.claims:
        if not page.value("claims", claim):
            yield str(page.spec.fault("claims", f"'{claim}' is false."))


def _prove_challenge(page: AuthoredPage) -> None:
    if not page.spec.move:
        return
    challenge = page.challenge
    with page.blaming("goal"):
        if challenge.is_met(challenge.start()):
            raise Refusal("it is true before anything is moved.")
    with page.blaming("solution"):
        if not challenge.is_met(page.spec.solution):
            raise Refusal("it does not meet the goal.")


def _untaught_terms(items: list[Item]) -> Iterator[str]:
    """A term that names its lesson may not be used in an earlier one."""
    lessons = [item for item in items if item.kind == "lesson"]
    names = [lesson.name for lesson in lessons]
    for term in (item.pages[0] for item in items if item.kind == "term" and item.pages[0].lesson is not None):
        if term.lesson not in names:
            yield str(term.fault("lesson", "there is no lesson of that name."))
            continue
        # A single letter is a term only in its own case.
        use = re.compile(rf"(?<![\w'’-]){re.escape(term.name)}s?(?![\w-])", re.IGNORECASE if len(term.name) > 1 else 0)
        for page in (page for lesson in lessons[: names.index(term.lesson)] for page in lesson.pages):
            said = {
                "text": [page.text],
                "ask": [page.ask],
                "right": [page.right],
                "why": [page.why],
                "hints": page.hints,
            }
            said["wrong"] = [words for wrong in page.wrong for words in wrong[bool(page.answer) :]]
            for field, texts in said.items():
                if use.search(re.sub(r"\{\{.*?\}\}", "", " ".join(texts))):
                    yield str(page.fault(field, f"'{term.name}' is not taught until the lesson '{term.lesson}'."))


def _played(page: AuthoredPage) -> int:
    """Answer each question with its own answer, looking at all that a learner could see on the way."""
    if not page.prose and not page.spec.ask and not page.spec.task:
        raise page.spec.fault("text", "the page is empty.")
    sitting = Drilling("", [page.stage()])
    while question := sitting.question:
        sitting.scene()
        if question.judge and not sitting.waiting:
            question.hints()
            if not question.judge(question.answer).credited:
                raise page.spec.fault("answer", f"its own answer, {question.answer}, is not accepted.")
            for wrong in list(question.foreseen())[1:] if page.spec.answer else ():
                if question.judge(text := page.numbers.text(wrong.low)) == question.judge(question.answer):
                    raise page.spec.fault("wrong", f"{text} is listed as wrong, but it is the answer.")
        sitting.say("" if sitting.waiting else question.answer)
    return len(sitting.outcomes)
