import gzip
from pathlib import Path


def test_a_missing_program_is_named_and_nothing_is_written(run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    status, _, errors = run("site", "--out", "site")
    assert (status, "Node.js" in errors, Path("site").exists()) == (2, True, False)


def test_somebody_elses_page_is_not_replaced(run):
    Path("index.html").write_text("My course")
    assert run("site", "--out", ".")[0] == 2
    assert Path("index.html").read_text() == "My course"


def test_the_site_is_small_and_has_its_licences(host):
    files = [path for path in (host / "a b").rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 12e6
    licences = (host / "a b/tutor/licences.txt").read_text(encoding="utf-8")
    assert all(f"==== {name}" in licences for name in ("pyodide", "python", "xterm", "dejavu", "numpy", "textual"))
