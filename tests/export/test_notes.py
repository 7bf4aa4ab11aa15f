"""LaTeX, Markdown and SVG for lecture notes, and the code that ends a solution."""

import random
import re
import shutil
import subprocess
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from pypdf import PdfReader

from tests.problems import AWKWARD, bundled, of_points
from tutor.clustering.linkages import LINKAGES
from tutor.clustering.metrics import METRICS
from tutor.clustering.scaling import SCALINGS
from tutor.data.load import read_text
from tutor.explain.figures import Working, plain
from tutor.explain.problem import pose
from tutor.explain.programs import programs
from tutor.explain.settings import Settings
from tutor.explain.solution import solution
from tutor.export.tex import tex
from tutor.refusal import Refusal

needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex on the PATH")


def problems():
    """Without ties, which a program may break another way."""
    draws = random.Random(3)
    points = [[*(round(draws.uniform(1, 9), 3) for _ in range(3)), 0.1] for _ in range(6)]
    for linkage, scale in product(LINKAGES, SCALINGS):
        for heights in ["plain", "half", "squared", "similarity", *LINKAGES[linkage].other_scales]:
            yield of_points(points, linkage=linkage, scale=scale, heights=heights)
    for metric in METRICS:
        rows = [[1, 0, 1, 1, 0, 0, 1], [1, 1, 1, 1, 0, 0, 1], [0, 1, 0, 1, 1, 0, 1]]
        yield of_points(rows if metric in ("jaccard", "hamming") else points, metric=metric, linkage="average")
    yield from (
        bundled(name, linkage=one) for name in ("five-bacteria", "five-similarities") for one in ("average", "ward")
    )
    yield pose(read_text("Squared distances\n4\n37 25\n90 81 20", "squares"), Settings("centroid"))
    fasta = read_text(">a\nACGTACGTACGG\n>b\nACGTAC-TTCGG\n>c\nACGAACCTTGG-\n>d\nTTGAAGCTAGGG", "dna")
    yield from (pose(fasta, Settings("average", metric)) for metric in ("p-distance", "differences", "jukes-cantor"))


def code_of(listing):
    return "\n".join(plain(step.parts) for step in listing.steps)


def shown_heights(problem):
    return [problem.scale.height(height) for height in problem.tree.heights]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_the_scipy_lines_give_the_same_tree():
    for problem in problems():
        exec(code_of(programs(problem)[0]), names := {})
        assert np.allclose(names["Z"], problem.tree.z) and np.allclose(names["heights"], shown_heights(problem))


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R on the PATH")
def test_the_r_lines_give_the_same_heights():
    every = [*problems(), bundled("five-divisive", divisive=True)]
    script = "".join(f"{code_of(programs(problem)[-1])}\ncat(heights, '\\n')\n" for problem in every)
    lines = subprocess.run(
        ["Rscript", "-"], input=script, text=True, capture_output=True, check=True
    ).stdout.splitlines()
    for problem, line in zip(every, lines, strict=True):
        assert list(map(float, line.split())) == pytest.approx(shown_heights(problem), rel=1e-5, abs=1e-6)


def calculated(maths):
    for pattern, python in {
        r"\\left|\\right": "", r"\\cdot": "*", r"\\times 10\^\{(-?\d+)\}": r"*10**\1", r"\^2": "**2",
        r"\\lvert": "abs(", r"\\rvert": ")", r"\}\{": ")/(", r"\\t?frac\{": "div((",
        r"\\sqrt\{": "sqrt((", r"\}": "))", r"\\": "",
    }.items():  # fmt: skip
        maths = re.sub(pattern, python, maths)
    return eval(maths, {"div": float, "sqrt": np.sqrt, "ln": np.log})


def test_every_formula_in_latex_comes_to_its_result():
    tried = 0
    for problem in list(problems())[::3]:
        workings = (one for section in solution(problem) for one in section.figures if isinstance(one, Working))
        for step in (step for working in workings for step in working.steps if step.formula and step.result):
            tried += 1
            result = float(step.result.replace("−", "-"))
            assert calculated(step.formula()[1]) == pytest.approx(result, abs=0.00501), step.formula()
    assert tried > 1000


def compiled(path):
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", Path(path).name]
    done = subprocess.run(command, cwd=Path(path).parent, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert not re.search(r"Overfull \\hbox \(\d\d", done.stdout), "something runs off the page"
    return [page.extract_text() for page in PdfReader(Path(path).with_suffix(".pdf")).pages]


CASES = [
    "warehouses --linkage ward --k 2",
    "five-mammals --linkage upgma --heights half --metric jc",
    "inversion --linkage centroid --heights squared",
    "five-divisive --divisive",
    "us-arrests --scale z --k 3 --linkage ward --heights sse",
]


@needs_latex
@pytest.mark.parametrize("options", CASES)
def test_a_solution_compiles(run, options):
    run("solve", *options.split(), "--format", "latex", "--out", "notes.tex")
    assert "The same in code" in "".join(compiled("notes.tex"))


@needs_latex
def test_any_label_that_is_taken_stays_text(run):
    letters = [letter for letter in map(chr, range(33, 0x2700)) if can_set(letter)]
    run("solve", "-", "--format", "latex", "--out", "notes.tex", typed=AWKWARD + "[1] \\input{x} 5% a--b,4,4\n")
    text = Path("notes.tex").read_text("utf-8").replace("\\end{document}", tex(" ".join(letters)) + "\n\\end{document}")
    Path("notes.tex").write_text(text, "utf-8")
    assert all(label in "".join(compiled("notes.tex")) for label in ["<script>alert(1)</script>", "\\input{x} 5% a--b"])


def can_set(letter):
    try:
        return bool(tex(letter))
    except Refusal:
        return False


def test_a_label_that_pdflatex_cannot_set_is_named(run):
    status, _, error = run("solve", "-", "--format", "latex", "--out", "notes.tex", typed="name,x\n東京,1\nKöln,4")
    assert (status, "'東京'" in error, Path("notes.tex").exists()) == (2, True, False)


@needs_latex
def test_sheets_and_keys_compile_and_each_student_starts_a_leaf(run):
    questions = "build,dendrogram,new-row,divisive,first-error,rand,newick"
    run("worksheet", "--seed", 1, "--count", 2, "--questions", questions, "--format", "latex", "--out", "pack")
    pages = compiled("pack/all-sheets.tex")
    assert [number % 2 for number, page in enumerate(pages) if "Question 1" in page] == [0, 0]
    assert all("Variant 00" in page for page in pages)
    assert all("Variant 002" in compiled(f"pack/{name}.tex")[-1] for name in ("all-keys", "short-keys", "answers"))


@pytest.mark.parametrize("options", CASES)
def test_markdown_holds_nothing_that_stops_pdflatex(run, options):
    notes = run("solve", *options.split(), "--format", "markdown")[1]
    assert set(re.findall(r"[^\x00-\xff]", notes)) <= set("→↑…•")
    assert not re.search(r"\$ [^$]*\$|\$\d[^$]* \$(?!\S)", re.sub(r"(?s)```.*?```|\$\S[^$]*\$", "", notes))


def test_svg_is_the_tree_alone_with_its_cut(run):
    whole, cut = (
        ElementTree.fromstring(run("solve", "-", "--format", "svg", *more, typed=AWKWARD)[1])
        for more in ([], ["--k", 2])
    )
    assert "<script>alert(1)</script>" in whole.itertext()
    assert [len(root.findall("*[@stroke-dasharray]")) for root in (whole, cut)] == [0, 1]


@needs_latex
def test_vietnamese_and_greek_names_are_set(run):
    run("solve", "-", "--out", "notes.tex", typed="name,x\nNguyễn Thị Hương,1\nΝίκος,4\nΜαρια,9")
    assert "Nguy" in compiled("notes.tex")[0]


@pytest.mark.parametrize(("name", "start"), [("a.tex", "\\documentclass"), ("a.SVG", "<svg"), ("a.txt", "four-dots")])
def test_the_ending_of_the_file_chooses_its_format_unless_one_is_given(run, name, start):
    run("solve", "four-dots", "--out", name)
    assert Path(name).read_text(encoding="utf-8").startswith(start)
    run("solve", "four-dots", "--out", name, "--force", "--format", "json")
    assert Path(name).read_text(encoding="utf-8").startswith("{")
