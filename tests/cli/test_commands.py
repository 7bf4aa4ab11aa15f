import io
import json
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.cluster import hierarchy

from tests.problems import bundled
from tutor.cli.main import COMMANDS, parser_for

ROOT = Path(__file__).parents[2]
WORK = "do,first,second,value\nmerge,A,B,2\ncell,A+B,C,6\ncell,A+B,D,19\nmerge,A+B,C,6\nmerge,A+B+C,D,16\n"


def test_solve_prints_every_sheet_of_a_small_set_and_only_the_tree_of_a_large_one(run):
    small, large = run("solve", "five-points")[1], run("solve", "us-arrests")[1]
    assert all(phrase in small for phrase in ("Read as 5 points", "A tie!", "Merge 4 of 4", "max(10, 16) = 16"))
    assert "Merge 1 of" not in large and "--all" in large and "Wyoming" in large
    assert "Merge 49 of 49" in run("solve", "us-arrests", "--all")[1]


def test_solve_gives_json_z_newick_and_labels(run):
    document = json.loads(run("solve", "five-points", "--format", "json", "--height", 12)[1])
    assert document["merges"][0] == {"left": ["A"], "right": ["B"], "height": 2, "tied": True}
    assert (document["input"]["kind"], document["clusters"]) == ("points", [["A", "B"], ["C", "D", "E"]])
    z = np.loadtxt(io.StringIO(run("solve", "moons", "--format", "z", "--linkage", "ward")[1]), delimiter=",")
    np.testing.assert_allclose(z, hierarchy.linkage(bundled("moons").points, "ward"), rtol=1e-12)
    assert run("solve", "four-dots", "--format", "newick")[1] == "((A:1.0,B:1.0):6.0,(C:2.0,D:2.0):5.0);\n"
    assert run("solve", "four-dots", "--format", "labels", "--k", 2)[1].split() == [
        "label,cluster",
        "A,1",
        "B,1",
        "C,2",
        "D,2",
    ]


def test_json_heights_are_scipys_unless_a_scale_is_asked_for(run):
    def heights(*arguments, key="merges"):
        return [step["height"] for step in json.loads(run("solve", *arguments, "--format", "json")[1])[key]]

    assert heights("five-similarities", "--linkage", "single") == pytest.approx([0.02, 0.15, 0.24, 0.45])
    assert heights("five-bacteria", "--linkage", "average", "--heights", "half") == [8.5, 11, 14, 16.5]
    assert heights("five-divisive", "--divisive", key="splits") == [10, 5, 3, 2]


def test_solve_walks_diana_and_describes_groups_in_original_units(run):
    assert "(5 + 9 + 8) / 3 = 7.33" in run("solve", "five-divisive", "--divisive")[1]
    assert re.search(
        r"19 +12.38↑ +258.58↑", run("solve", "us-arrests", "--linkage", "ward", "--scale", "z", "--k", 3)[1]
    )


def test_compare_gives_the_reference_scores_and_agreement_with_the_truth(run):
    bridge, moons = (
        json.loads(run("compare", name, "--k", 2, "--format", "json")[1])["linkages"] for name in ("bridge", "moons")
    )
    keys = ("cophenetic", "silhouette", "calinski_harabasz")
    assert [bridge["ward"][key] for key in keys] == pytest.approx([0.9383, 0.7832, 1415.69], rel=1e-4)
    assert bridge["single"]["sizes"] == [165, 1]
    assert [moons[name]["truth"]["adjusted_rand"] for name in ("single", "ward")] == pytest.approx([1, 0.403], abs=5e-4)
    assert "No Calinski-Harabasz: it needs coordinates" in run("compare", "tan-six")[1]


def test_check_points_to_the_first_slip(run):
    status, text, _ = run("check", "unequal-sizes", "-", "--linkage", "average", typed=WORK)
    assert status == 1 and "first slip is on line 5" in text and "plain mean of 19 and 13" in text
    document = json.loads(run("check", "unequal-sizes", "-", "--linkage", "average", "--format", "json", typed=WORK)[1])
    assert not document["correct"]
    assert document["lines"][4].items() >= {"verdict": "wrong", "expected": 17, "mistakes": ["ignored-sizes"]}.items()
    assert run("check", "unequal-sizes", "-", "--linkage", "weighted", typed=WORK)[0] == 0


@pytest.mark.parametrize("form", ["points", "line", "matrix", "similarities"])
def test_a_generated_problem_reads_back(run, form):
    table = run("generate", "--seed", 3, "--points", 6, "--form", form)[1]
    assert len(json.loads(run("solve", "-", "--format", "json", typed=table)[1])["merges"]) == 5


def test_the_plain_quiz_asks_line_by_line_and_saves_progress(run):
    status, text, _ = run("quiz", "four-dots", "--plain", "--ask", "heights", typed="a d\nb a\n1\nc d\nhint\n2\n7\nn\n")
    assert status == 0 and "Wrong. A and D hold the largest cell" in text and "Finished: 4 of 5" in text
    assert "Merged the largest cell" in run("progress")[1]
    assert "Nothing was erased" in run("progress", "--reset", typed="y\n")[1]
    run("progress", "--reset", typed="reset\n")
    assert "Merged the largest cell" not in run("progress")[1]


def test_the_plain_course_resumes_where_it_stopped(run):
    assert "Four houses" in run("learn", "--plain", typed="show\n1\nglossary\n")[1]
    resumed = run("learn", "--plain")[1]
    assert "At what height do C and D merge?" in resumed and "Four houses" not in resumed


@pytest.mark.parametrize(
    "line",
    [
        "solve nowhere.csv",
        "solve five-points --k 9",
        "solve five-points --linkage wrad",
        "solve tan-six --scale z",
        "solve tie --format labels",
        "solve tie --height nan",
        "solv",
        "replay tie",
        "quiz tie --questions rand",
        "learn nothing",
        "lint nowhere",
        "grade nowhere nowhere",
        "generate --points 2",
        "quiz none.json",
    ],
)
def test_bad_usage_gets_one_plain_message(run, line):
    status, output, error = run(*line.split())
    assert (status, output, error.count("\n")) == (2, "", 1)


def test_out_never_replaces_a_file_unasked(run):
    Path("notes.md").write_text("mine", encoding="utf-8")
    assert run("solve", "tie", "--out", "notes.md")[0] == 2 and Path("notes.md").read_text(encoding="utf-8") == "mine"


def test_every_command_in_the_help_and_the_docs_parses():
    texts = [parser_for(command).format_help() for command in COMMANDS]
    assert all("examples:\n  linkage-tutor" in text for text in texts)
    texts += [path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))]
    lines = [
        line for text in texts for line in re.findall(r"^ *(?:\$ |uv run )?linkage-tutor ([a-z].*)", text, re.MULTILINE)
    ]
    for command, *arguments in (shlex.split(line.partition(" > ")[0], comments=True) for line in lines):
        assert parser_for(command).parse_args(arguments)
    assert len(lines) > 40


def process(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-m", "tutor", *arguments], **pipes, **options)


def test_a_closed_pipe_ends_quietly():
    with process("solve", "us-arrests", "--all") as solving:
        solving.stdout.readline()
        solving.stdout.close()
        assert (solving.stderr.read(), solving.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_quietly():
    with process("quiz", "tie", "--plain", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as quiz:
        quiz.stdout.readline()
        quiz.send_signal(signal.SIGINT)
        assert (quiz.stderr.read(), quiz.wait()) == (b"", 130)


def test_output_is_utf_8_whatever_the_console_says(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "→".encode() in process("solve", "tie").communicate()[0]


@pytest.mark.parametrize(("n", "status"), [(16, 0), (61, 2)])
def test_every_sheet_is_printed_only_where_that_can_be_read(run, n, status):
    assert run("solve", "-", "--all", typed="x\n" + "\n".join(str(i * i) for i in range(n)))[0] == status
