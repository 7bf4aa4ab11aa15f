"""The walkthrough page and the printed sheets, in a real browser and as PDF."""

import io
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

LONG = "name,x,y\n" + "".join(
    f"Northern Regional Distribution Centre {i},{i * i % 11}.5,{7 * i % 9}\n" for i in range(8)
)
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll(".scene *")]
  .filter((one) => !one.children.length && one.textContent.trim())
  .map((one) => parseFloat(getComputedStyle(one).fontSize) * (one.getScreenCTM?.().a ?? 1)))"""
CLIPPED = """() => [...document.querySelectorAll(".scene .body")]
  .filter((one) => one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 1).length"""


def opened(browser, path, width=1280, height=720, **options):
    page = browser.new_page(viewport={"width": width, "height": height}, **options)
    page.on("pageerror", lambda error: pytest.fail(str(error)))
    page.goto(Path(path).resolve().as_uri())
    return page


def printed(browser, path, paper="A4"):
    return [page.extract_text() for page in PdfReader(io.BytesIO(opened(browser, path).pdf(format=paper))).pages]


def test_the_page_steps_by_key_touch_and_address_and_any_cell_shows_its_working(run, browser):
    run("solve", "warehouses", "--linkage", "ward", "--format", "html", "--out", "page.html")
    page, requests = opened(browser, "page.html", 360, has_touch=True), []
    page.on("request", lambda request: requests.append(request.url))
    scene = page.locator(".scene")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    assert all(words in scene.inner_text() for words in ("UPDATE", "Lance-Williams", "Linkages"))
    assert "Step 4 of 16" in page.get_by_role("status").text_content() and "Ward" in page.title()
    for kind, x in (("touchstart", 300), ("touchend", 100)):
        touches = [{"identifier": 0, "clientX": x, "clientY": 99}]
        page.locator("h1").dispatch_event(kind, {"touches": touches, "changedTouches": touches})
    page.tap(".next")
    assert "merge 2 of 5" in scene.inner_text() and "MERGE" in scene.inner_text() and not requests
    page.go_back()
    scene.locator("td[data-cell='2-3']").last.click()
    page.reload()
    assert "FIND" in scene.inner_text() and "Where d(W4, W3) came from" in scene.inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("data", ["warehouses", "-"])
def test_nothing_is_clipped_on_a_laptop_and_a_phone_shows_the_cell_in_hand(run, browser, data):
    run("solve", data, "--linkage", "ward", "--format", "html", "--out", "page.html", typed=LONG)
    laptop, phone = opened(browser, "page.html"), opened(browser, "page.html", 360, color_scheme="dark")
    for _ in range(15):
        for page in (laptop, phone):
            page.keyboard.press("ArrowRight")
            assert page.evaluate(SMALLEST_TEXT) >= 12
        assert laptop.evaluate(CLIPPED) == 0
        for cell in phone.locator(".scene .sheet .cursor").all():
            box = cell.bounding_box()
            assert 0 < box["x"] < 360 - box["width"]
    leaves = laptop.locator(".scene svg").first.locator("text").all_text_contents()
    assert len({leaf for leaf in leaves if re.match("[WC]", leaf)}) == (8 if data == "-" else 6)


def test_a_large_page_leads_with_pictures_and_names_no_flag_and_diana_only_splits(run, browser):
    run("solve", "bridge", "--format", "html", "--out", "large.html")
    run("solve", "five-divisive", "--divisive", "--k", 2, "--format", "html", "--out", "diana.html")
    page = opened(browser, "large.html")
    assert page.locator("figcaption").all_inner_texts()[:3] == ["Tree", "Points, in 2 clusters", "Heights"]
    assert page.locator(".bars span").count() >= 10 and "--" not in page.inner_text("body")
    assert not re.search("(?i)merg", re.sub(r"(?s)<(style|script)>.*?</\1>", "", Path("diana.html").read_text("utf-8")))


def test_fifteen_points_print_on_few_and_full_pages(run, browser):
    run("solve", "-", "--format", "html", "--out", "page.html", typed=run("generate", "--points", 15, "--seed", 1)[1])
    pages = printed(browser, "page.html")
    assert len(pages) <= 12 and all(len(page) > 500 for page in pages[:-1])
    assert all(f"Merge {step} of 14" in "".join(pages) for step in range(1, 15))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_every_printed_page_has_its_owner_and_number_and_each_starts_a_leaf(run, browser, paper):
    run("worksheet", "--seed", 1, "--count", 3, "--questions", "build,dendrogram,new-row", "--out", "pack")
    pages = printed(browser, "pack/all-sheets.html", paper)
    assert all(re.search(r"Variant 00\d", page) and re.search(r"Page \d of|Room for", page) for page in pages)
    starts = [number for number, page in enumerate(pages) if "Page 1 of" in page]
    assert len(starts) == 3 and all(number % 2 == 0 for number in starts)
    assert all(("Tree 1" in page) == ("Tree 4" in page) == ("Which tree" in page) for page in pages)
    assert len(printed(browser, "pack/short-keys.html", paper)) == 3


@pytest.mark.parametrize("data", [["-"], ["us-arrests", "--points", 15]])
def test_nothing_is_wider_than_the_paper(run, browser, data):
    run("worksheet", *data, "--seed", 1, "--count", 1, "--out", "pack", typed=LONG)
    for name in ("all-sheets", "short-keys", "all-keys"):
        widths = (
            opened(browser, f"pack/{name}.html")
            .locator(".flow table")
            .evaluate_all("(tables) => tables.map((table) => table.getBoundingClientRect().width)")
        )
        assert max(widths) <= 180 / 25.4 * 96
