import html
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from tutor.export.worksheets import questions_of
from tutor.homework.assignments import Assignment, read_document
from tutor.quiz.tasks.catalogue import TASKS

AWKWARD = "name,x,y\n<script>alert(1)</script>,1,1\n{1:NM:=1}~#\\,2,3\n*a|b* `c`,6,2\n=1+1 it's,9,9\n"
BROWSER = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


def test_labels_stay_text_in_every_format(run):
    page, notes, newick, labels = (
        run("solve", "-", "--format", form, "--k", 2, typed=AWKWARD)[1]
        for form in ("html", "markdown", "newick", "labels")
    )
    assert "<script>alert" not in page and "&lt;script&gt;alert" in page
    rendered = MarkdownIt("gfm-like").render(notes)
    assert "<script>" not in rendered and "<em>" not in rendered and ">*a|b* `c`</t" in rendered
    assert "'=1+1 it''s':" in newick
    assert "'=1+1 it's,2" in labels


@pytest.mark.skipif(not BROWSER, reason="needs Chromium on the PATH")
def test_the_page_steps_by_key_and_touch_offline_fits_a_phone_and_prints_whole(run):
    from playwright.sync_api import sync_playwright

    run("solve", "warehouses", "--linkage", "ward", "--format", "html", "--out", "page.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=["--disable-background-networking"])
        page, requests, errors = browser.new_page(viewport={"width": 360, "height": 700}, has_touch=True), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", errors.append)
        page.goto(Path("page.html").resolve().as_uri())
        for _ in range(3):
            page.keyboard.press("ArrowRight")
        shown = page.locator(".scene:visible")
        assert all(words in shown.inner_text() for words in ("UPDATE", "Lance-Williams", "Linkages"))
        assert shown.locator("svg").count() == 2
        for kind, x in (("touchstart", 300), ("touchend", 100)):
            touches = [{"identifier": 0, "clientX": x, "clientY": 99}]
            page.locator("h1").dispatch_event(kind, {"touches": touches, "changedTouches": touches})
        page.tap("#next")
        assert "merge 2 of 5" in shown.inner_text() and "MERGE" in shown.inner_text()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.emulate_media(media="print")
        assert all(f"Merge {step} of 5" in page.inner_text("body") for step in range(1, 6)) and not shown.count()
        assert (len(requests), errors) == (1, [])


def gaps_in(text):
    """Read gaps as Moodle does: } ends one, ~ parts its answers, and the first # not after & starts the feedback."""
    for kind, body in re.findall(r"\{\d*:([A-Z_]+):(.*?)\}", text, re.DOTALL):
        answers = [re.fullmatch(r"(=|%0%)(.+?)(?<!&)(?<!&amp;)#(.*)", part, re.DOTALL) for part in body.split("~")]
        assert all(answers), body
        yield kind, [(answer[1] == "=", answer[2], html.unescape(answer[3])) for answer in answers]


def first_match(answers, value):
    for right, answer, feedback in answers:
        if answer == "*" or abs(value - float(answer.split(":")[0])) <= float(answer.split(":")[1]) + 1e-12:
            return right, feedback
    return None


def cloze_texts():
    return [
        question.find("questiontext/text").text
        for question in ElementTree.parse("bank/moodle.xml").iterfind("question[@type='cloze']")
    ]


def test_moodle_marks_every_kind_of_question_as_the_app_does(run):
    assert (
        run(
            "worksheet",
            "--seed",
            2,
            "--count",
            1,
            "--linkage",
            "average",
            "--questions",
            ",".join(name for name, task in TASKS.items() if task.in_gaps),
            "--format",
            "moodle",
            "--out",
            "bank",
        )[0]
        == 0
    )
    assignment = Assignment.from_json(read_document(next(Path("bank/assignments").iterdir()), "assignment"))
    for text, set_question in zip(cloze_texts(), assignment.questions, strict=True):
        gaps = gaps_in(text)
        for question in questions_of(set_question):
            if set_question.task == "divisive" and not question.unspoiled:
                continue
            kind, answers = next(gaps)
            assert answers[0][0] and (kind == "NUMERICAL") == bool(question.numbers)
            for typed in [question.answer, *question.likely()] if question.numbers else ():
                verdict, (right, feedback) = question.judge(typed), first_match(answers, float(typed.replace("−", "-")))
                assert right == verdict.credited or verdict.kind == "again"
                assert feedback
        assert next(gaps, None) is None


def test_a_drawing_is_refused_for_moodle_and_nothing_is_written(run):
    status, _, error = run(
        "worksheet", "--seed", 1, "--count", 1, "--questions", "draw", "--format", "moodle", "--out", "b"
    )
    assert (status, "any order" in error, Path("b").exists()) == (2, True, False)


def test_awkward_labels_neither_open_nor_end_a_gap(run):
    assert (
        run("worksheet", "-", "--seed", 1, "--count", 1, "--format", "moodle", "--out", "bank", typed=AWKWARD)[0] == 0
    )
    (text,) = cloze_texts()
    gaps = list(gaps_in(text))
    assert len(gaps) == text.count("{") == text.count("}") == 6 + 2 + 3 + 3
    assert "<script>" not in text and not any(
        "<script>" in feedback for _, answers in gaps for _, _, feedback in answers
    )
