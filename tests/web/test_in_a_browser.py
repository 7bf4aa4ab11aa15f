"""The built site in Chromium, by keys and visible text."""

import csv
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.data.test_sources import workbook
from tests.web.conftest import LESSON
from tutor.app.destinations import DESTINATIONS


def test_a_lesson_is_taken_and_kept_through_a_reload_a_second_tab_and_the_terminal(visit, run, tmp_path):
    first, second = visit("?lesson=why-a-tree"), visit()
    first.answer("3")
    first.sees("Nobody is closer")
    first.press("Enter")
    first.sees("How far apart are A and B?")
    first.answer("5")
    first.sees("✗")
    first.answer("1")
    first.sees("your first merge")
    first.press("Enter")
    first.sees("3 of 10")
    saved = second.download(tmp_path, second.page.locator("#save").click)
    first.go(visit.site + "?lesson=why-a-tree")
    first.sees("3 of 10")
    assert "Added 2 answers" in run("progress", "--load", saved)[1]
    assert "Added 0 answers" in run("progress", "--load", saved)[1]
    run("learn", "why-a-tree", "--plain", typed="2\n\n")
    assert run("progress", "--save", "back.sqlite")[0] == 0
    first.drop(Path("back.sqlite"))
    first.sees("Added 1 answer ", "#said")
    first.go(visit.site + "?lesson=why-a-tree")
    first.sees("4 of 10")


def test_a_triangle_is_pasted_saved_and_replayed_and_a_file_is_dropped(visit, tmp_path):
    tab = visit()
    tab.open("own data", "Type or paste points")
    tab.sees("Type or paste your data")
    tab.paste("Ash 0\nElm 2 0\nOak 6 5 0")
    tab.sees("Read as distances")
    tab.press("Control+s")
    tab.sees("Save as")
    assert "Oak,6" in tab.download(tmp_path, lambda: tab.press("Enter")).read_text()
    tab.press("Control+r")
    tab.sees("Distance sheet")
    tab.press("End")
    tab.sees("Ash+Elm+Oak")
    (tmp_path / "towns.csv").write_text("name;x;y\nKöln;1,5;2\nGenève;4;6\nŁódź;9;1\n", encoding="utf-16")
    tab.drop(tmp_path / "towns.csv")
    tab.sees("Genève")
    (tmp_path / "long.csv").write_text("".join(f"{i % 97},{i % 89}\n" for i in range(2001)))
    tab.drop(tmp_path / "long.csv")
    tab.sees("2,000")


@pytest.mark.parametrize("by", ["mouse", "finger"])
def test_a_point_is_dragged(visit, by):
    tab = visit()
    tab.open("playground", "Move the points")
    tab.sees("farthest pair")
    x, y = tab.place_of("B", -1, within=55)
    if by == "mouse":
        tab.page.mouse.move(x, y)
        tab.page.mouse.down()
        tab.page.mouse.move(x + 60, y - 40, steps=3)
        tab.page.mouse.up()
    else:
        device = visit.context.new_cdp_session(tab.page)
        for kind, points in [("Start", [(x, y)]), ("Move", [(x + 60, y - 40)]), ("End", [])]:
            touches = [{"x": x, "y": y} for x, y in points]
            device.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    tab.sees(re.compile(r"B at \((?!3, 6\))"))


def test_an_assignment_is_dropped_sat_across_a_reload_and_graded(visit, run):
    run("worksheet", "--seed", 5, "--count", 1, "--questions", "count,root-height", "--out", "pack")
    (assignment,) = Path("pack/assignments").iterdir()
    tab = visit()
    tab.press("3")
    tab.sees("Do an assignment")
    tab.press("6")
    tab.sees("Open a file…")
    tab.drop(assignment)
    tab.sees("a cut at 3")
    tab.answer("3")
    tab.sees("answer 2 of 2")
    tab.go(visit.site)
    tab.drop(assignment)
    tab.sees("answer 2 of 2")
    tab.answer("999")
    tab.sees("Press Enter to hand in")
    other = visit()
    handed_in = tab.download(Path("in"), lambda: tab.press("Enter"))
    tab.sees("is in your downloads", "#said")
    for later in (other, visit()):
        assert later.download(Path("again"), later.page.locator("#hand-in").click).read_text() == handed_in.read_text()
    assert run("grade", "pack", "in")[0] == 0
    (row,) = csv.DictReader(next(Path().rglob("gradebook.csv")).read_text(encoding="utf-8-sig").splitlines())
    assert (row["right"], row["score"]) == ("1", "1")


def test_a_link_opens_a_step_and_is_only_ever_data(visit):
    tab = visit("?data=five-bacteria&linkage=upgma&step=3")
    tab.sees("average")
    tab.sees("merge 3 of 4")
    tab.page.set_viewport_size({"width": 700, "height": 450})
    tab.sees("merge 3 of 4")
    for link in ("?data=/progress.sqlite", "?lesson=<img src=x>[/]"):
        tab.go(visit.site + link)
        tab.sees("which this site does not have", "#said")
        tab.sees("Watch a replay")
    assert tab.page.locator("img").count() == 0
    tab.go(visit.site + "?data=tie&linkge=single&utm_source=mail&theme=light")
    tab.sees("Should it be 'linkage'?", "#said")
    assert tab.page.locator("body").get_attribute("data-theme") == "light"


def test_every_destination_opens_with_what_the_site_holds(visit, tmp_path):
    tab = visit("?data=moons")
    for key, text in [("c", "Heights"), ("?", "What you see"), ("g", "Glossary"), ("v", "k = "), ("x", "What is")]:
        tab.press(key)
        tab.sees(text)
        tab.press("Escape")
        tab.sees("Distance sheet")
    tab.press("q")
    for destination in DESTINATIONS:
        tab.sees("Start here")
        tab.open(destination.title, destination.about[:20])
        # The search box can cover the home screen, so wait until both have gone.
        expect(tab.page.locator(".xterm-rows")).not_to_contain_text(re.compile("Start here|🔎"))
        tab.press("Control+c")
    (tmp_path / "book.xlsx").write_bytes(workbook(Sheet=[["name", "x"], ["Yew", 1], ["Fir", 5], ["Box", 7]]))
    tab.drop(tmp_path / "book.xlsx")
    tab.sees("Yew")


def test_the_text_page_runs_a_lesson(visit):
    tab = visit("plain.html?lesson=why-a-tree")
    tab.sees("Which two houses", "#log")
    tab.answer("3")
    tab.sees("Nobody is closer", "#log")
    tab.page.select_option("#choice", ":practice")
    tab.page.get_by_role("button", name="Start").click()
    tab.sees("?", "#log")


def test_a_browser_that_keeps_nothing_and_a_missing_part_are_both_explained(visit, host):
    shutil.copytree(host / "a b/tutor", broken := host / "broken", dirs_exist_ok=True)
    (keeping,) = broken.glob("app-*/keeping.js")
    keeping.write_text(f"delete self.indexedDB; delete WorkerGlobalScope.prototype.indexedDB;\n{keeping.read_text()}")
    tab = visit("../../broken/")
    tab.sees("not keeping your progress", "#said")
    shutil.copytree(host / "a b/tutor", host / "partial", ignore=shutil.ignore_patterns("tutor.bin"))
    tab.page.goto(visit.site + "../../partial/")
    tab.sees("could not start: tutor.bin is missing", "#state")


def test_it_opens_with_no_network_and_a_rebuilt_site_replaces_it(visit, host, run):
    shutil.copytree(host / "a b/tutor", site := host / "rebuilt")
    tab = visit("../../rebuilt/")
    tab.page.evaluate("navigator.serviceWorker.ready")
    (old,) = site.glob("app-*")
    old.rename(away := host / "away")
    visit.context.set_offline(True)
    tab.go(visit.site + "../../rebuilt/?data=tie")
    tab.sees("Distance sheet")
    visit.context.set_offline(False)
    away.rename(old)
    Path("mine/datasets").mkdir(parents=True)
    Path("mine/towns.toml").write_text(LESSON)
    Path("mine/datasets/trees.csv").write_text("name,x\nYew,1\nFir,5\nBox,7\n")
    Path("mine/marks.csv").write_text("name,mark\nStudent One,4\nStudent Two,9\n")
    status, said, errors = run("site", "--out", site, "mine")
    assert (status, "trees.csv" in said, "marks" in said, old.exists()) == (0, True, False, False), errors
    tab.go(visit.site + "../../rebuilt/?lesson=towns")
    tab.sees("Ash and Elm")
    tab.go(visit.site + "../../rebuilt/?data=trees")
    tab.sees("Yew")
    tab.go(visit.site + "../../rebuilt/?data=marks")
    tab.sees("does not have", "#said")
