"""The question bank, read as Moodle reads it and answered by students who work it out for themselves."""

import html
import json
import re
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist

from tests.problems import AWKWARD, likely_answers
from tutor.export import moodle
from tutor.export.statements import questions_of
from tutor.homework.assignments import Assignment
from tutor.quiz.tasks.catalogue import TASKS


def gaps_in(text):
    """} ends a gap, ~ parts its answers, and the first # not after & starts the feedback."""
    for kind, body in re.findall(r"\{\d*:([A-Z_]+):(.*?)\}", text, re.DOTALL):
        answers = [re.fullmatch(r"(=|%0%)(.+?)(?<!&)(?<!&amp;)#(.*)", part, re.DOTALL) for part in body.split("~")]
        assert all(answers), body
        yield kind, [(answer[1] == "=", answer[2], html.unescape(answer[3])) for answer in answers]


def first_match(answers, typed):
    for right, answer, feedback in answers:
        if isinstance(typed, str):
            if answer == typed:
                return right, feedback
        elif answer == "*" or abs(typed - float(answer.split(":")[0])) <= float(answer.split(":")[1]) + 1e-12:
            return right, feedback
    return None


def bank(run, *options, count=1, typed=""):
    assert (
        run("worksheet", *options, "--seed", 2, "--count", count, "--format", "moodle", "--out", "bank", typed=typed)[0]
        == 0
    )
    assignments = json.loads(Path("bank/pack.json").read_bytes())["assignments"]
    return list(ElementTree.parse("bank/moodle.xml").iterfind("question[@type='cloze']")), assignments


def text_of(question):
    return question.find("questiontext/text").text


def by_hand(points, method, cell, height):
    """In the order of the boxes: the first sheet, the merges, then each new row under every point."""
    n, z = len(points), linkage(points, method)
    members = {point: [point] for point in range(n)}

    def apart(one, other):
        if method == "average":
            return np.mean([np.linalg.norm(points[i] - points[j]) for i in one for j in other])
        gap = np.linalg.norm(points[one].mean(axis=0) - points[other].mean(axis=0))
        return gap * (2 * len(one) * len(other) / (len(one) + len(other))) ** 0.5

    distances = dict(zip(combinations(range(n), 2), pdist(points), strict=True))
    answers, rows = [cell(distances[j, i]) for i in range(n) for j in range(i)], []
    for step, (left, right, distance, _) in enumerate(z):
        sides = members.pop(int(left)), members.pop(int(right))
        answers += [" and ".join(sorted("ABCDE"[side[-1]] for side in sides))] if step < n - 2 else []
        answers.append(height(distance))
        new = members[n + step] = sides[0] + sides[1]
        holder = {point: group for group in members.values() for point in group}
        rows += [0.0 if point in new else cell(apart(new, holder[point])) for point in range(n) if step < n - 2]
    return answers + rows


@pytest.mark.parametrize(
    ("method", "options", "cell", "height"),
    [
        ("average", [], lambda d: d, lambda d: d),
        ("average", [], lambda d: d, lambda d: d / 2),
        ("average", ["--heights", "half"], lambda d: d, lambda d: d / 2),
        ("ward", [], lambda d: d, lambda d: d),
        ("ward", [], lambda d: d * d / 2, lambda d: d * d / 2),
        ("ward", ["--heights", "sse"], lambda d: d * d / 2, lambda d: d * d / 2),
    ],
)
def test_right_work_gets_every_mark_and_other_numbers_none(run, method, options, cell, height):
    questions, assignments = bank(run, "--linkage", method, *options, count=6)
    for question, assignment in zip(questions, assignments, strict=True):
        points = np.array(assignment["questions"][0]["data"]["values"])
        for (_, answers), typed in zip(gaps_in(text_of(question)), by_hand(points, method, cell, height), strict=True):
            if isinstance(typed, str):
                assert first_match(answers, typed)[0]
                continue
            assert first_match(answers, round(typed + 1e-9, 2))[0] and first_match(answers, typed)[0]
            assert not first_match(answers, typed * 1.07 + 0.213)[0]
            if options or (cell(3), height(3)) == (3, 3):
                assert float(answers[0][1].split(":")[0]) == pytest.approx(typed, abs=0.00501), "as Moodle shows it"
        assert "decimal point" in text_of(question) and "Merge 1 of 4" in question.find("generalfeedback/text").text


def test_every_short_question_is_marked_as_the_app_marks_it(run):
    tasks = [name for name, task in TASKS.items() if task.in_gaps and not task.whole_tree]
    questions, (assignment,) = bank(run, "--linkage", "single", "--questions", ",".join(tasks))
    for cloze, set_question in zip(questions, Assignment.from_json(assignment).questions, strict=True):
        asked = sorted(questions_of(set_question), key=lambda one: one.cell if one.group == "first sheet" else ())
        for (kind, answers), question in zip(gaps_in(text_of(cloze)), asked, strict=True):
            assert answers[0][0] and (kind == "NUMERICAL") == bool(question.numbers)
            for typed in [question.answer, *likely_answers(question)] if question.numbers else ():
                verdict, (right, feedback) = question.judge(typed), first_match(answers, float(typed.replace("−", "-")))
                assert feedback and (
                    right == verdict.credited or verdict.kind == "again" or "has moved" in verdict.words
                )
        assert text_of(cloze).count("Dendrogram of") == text_of(cloze).count("in words:")
    names = Path("bank/moodle.xml").read_text("utf-8")
    assert "sse (ward)" in names and ". which-linkage<" in names


def test_a_large_bank_is_split_and_each_file_names_its_category(run, monkeypatch):
    monkeypatch.setattr(moodle, "LARGEST_FILE", 150_000)
    bank(run, "--questions", "build,count", count=44)
    files = [ElementTree.parse(path).getroot() for path in Path("bank").glob("*.xml")]
    assert all(path.stat().st_size < 155_000 for path in Path("bank").glob("*.xml"))
    assert all(root[0].get("type") == "category" for root in files)
    assert sum(len(root.findall("question[@type='cloze']")) for root in files) == 88


def test_a_drawing_is_refused_and_nothing_is_written(run):
    status, _, error = run(
        "worksheet", "--seed", 1, "--count", 1, "--questions", "draw", "--format", "moodle", "--out", "b"
    )
    assert (status, "any order" in error, Path("b").exists()) == (2, True, False)


def test_awkward_labels_neither_open_nor_end_a_gap(run):
    (question,), _ = bank(run, "-", typed=AWKWARD)
    gaps = list(gaps_in(text := text_of(question)))
    assert len(gaps) == text.count("{") == text.count("}") == 6 + 5 + 8
    feedback = [question.find("generalfeedback/text").text, *(words for _, answers in gaps for _, _, words in answers)]
    assert not any("<script>" in words for words in [text, *feedback])


def test_counting_the_groups_does_not_give_the_clusters_away(run):
    run("worksheet", "--seed", 1, "--count", 12, "--questions", "clusters,count", "--format", "moodle", "--out", "bank")
    texts = [text.text for text in ElementTree.parse("bank/moodle.xml").findall(".//questiontext/text")]
    for kind, answers in (gap for text in texts for gap in gaps_in(text)):
        (right,) = {answer for is_right, answer, _ in answers if is_right}
        wrong = [answer for is_right, answer, _ in answers if not is_right]
        assert right not in wrong
        assert kind == "NUMERICAL" or sum(answer.count("|") == right.count("|") for answer in wrong) >= 3
    assert len(texts) == 24
