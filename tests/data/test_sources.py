"""Files, workbooks, standard input, the limits, and tables that are not datasets."""

import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from tutor.data.dataset import ReadOptions
from tutor.data.load import load, read_table, read_text
from tutor.refusal import Refusal

TEXT = "name,x\nZürich,1\nGenève,2\n"


@pytest.fixture
def saved(tmp_path):
    def save(content: str | bytes, name: str = "towns.csv") -> str:
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return str(tmp_path / name)

    return save


def workbook(**sheets: list[list[object]]) -> bytes:
    book, out = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_usual_encodings_need_no_option(saved, encoding):
    dataset = load(saved(TEXT.encode(encoding)))
    assert (dataset.name, dataset.labels) == ("towns", ("Zürich", "Genève"))


def test_another_encoding_is_named_with_an_option(saved):
    path = saved("name,x\nОмск,1\nТула,2".encode("cp1251"))
    assert "--encoding" in " ".join(load(path).notes)
    assert load(path, ReadOptions(encoding="cp1251")).labels == ("Омск", "Тула")


@pytest.mark.parametrize("encoding", ["ascii", "no-such-encoding", "hex"])
def test_an_encoding_that_does_not_fit_is_refused(saved, encoding):
    with pytest.raises(Refusal, match="--encoding"):
        load(saved(TEXT), ReadOptions(encoding=encoding))


@pytest.mark.parametrize(
    "content", [bytes(range(256)), b"PK\x03\x04 cut short", b"\xd0\xcf\x11\xe0 cut short", b"", b"\xef\xbb\xbf"]
)
def test_a_file_that_holds_no_table_is_refused(saved, content):
    with pytest.raises(Refusal):
        load(saved(content))


def test_a_dash_reads_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode())))
    assert load("-").labels == ("Zürich", "Genève")


def test_a_file_wins_over_a_bundled_name(saved, tmp_path, monkeypatch):
    saved(TEXT, "moons")
    monkeypatch.chdir(tmp_path)
    assert len(load("moons").labels) == 2


def test_an_unknown_name_suggests_close_ones():
    with pytest.raises(Refusal, match=r"Did you mean five-points.*linkage-tutor datasets"):
        load("five-point")


def test_the_first_sheet_with_numbers_is_read_unless_another_is_named(saved):
    first = [["Trees"], [], [None, "id", "x"], [None, 7, 0.1 + 0.2], [None, 9, 4]]
    path = saved(workbook(About=[["Read me"]], First=first, Second=[[0, 5], [5, 0]]), "book.xlsx")
    dataset = load(path)
    assert (dataset.labels, dataset.values.tolist()) == (("7", "9"), [[0.3], [4]])
    assert "--sheet" in " ".join(dataset.notes)
    assert load(path, ReadOptions(sheet="second")).kind == "distances"
    with pytest.raises(Refusal, match="'First', 'Second'"):
        load(path, ReadOptions(sheet="Third"))


def test_an_opendocument_sheet_is_read(saved):
    cell = '<table:table-row><table:table-cell office:value-type="float" office:value="{}"/></table:table-row>'
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="One">{cell.format(2)}{cell.format(5)}</table:table>')
    assert load(saved(out.getvalue(), "book.ods")).values.tolist() == [[2], [5]]


def test_a_stray_cell_in_a_far_corner_is_refused_before_the_sheet_is_loaded(saved):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD90000"] = 1
    book.save(out)
    with pytest.raises(Refusal, match="limit"):
        load(saved(out.getvalue(), "book.xlsx"))


@pytest.mark.parametrize("separator", [",", " "])
@pytest.mark.parametrize(
    ("rows", "columns", "limit"),
    [
        (5_001, 2, "5,000 rows"),
        (200_000, 2, "5,000 rows"),
        (2, 10_001, "10,000 columns"),
        (2, 50_000, "10,000 columns"),
    ],
)
def test_a_table_beyond_the_limits_is_refused(saved, separator, rows, columns, limit):
    with pytest.raises(Refusal, match=f"{limit}.*SciPy"):
        load(saved((separator.join("7" * columns) + "\n") * rows))


def test_a_table_at_the_limits_is_read_whatever_empty_rows_follow():
    assert len(read_text("x,y\n" + "1,2\n" * 5_000 + ",\n" * 200_000, "tall").labels) == 5_000
    assert len(read_text(("A" + ",7" * 10_000 + "\n") * 2, "wide").columns) == 10_000


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as stream:
        stream.truncate(257 * 2**20)
    with pytest.raises(Refusal, match="256 MB"):
        load(str(tmp_path / "big.csv"))


def test_bundled_data_needs_no_heavy_import():
    script = (
        "import sys; from tutor.data.bundled import catalogue; catalogue(); assert 'numpy' not in sys.modules;"
        "from tutor.data.load import load; load('tie'); assert not {'bs4', 'python_calamine'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("merge,A,B,2\n\ncell,A+B,C,11/2", "11/2"),
        ("merge;A;B;2\ncell;A+B;C;5,5", "5,5"),
        ("merge A B 2\ncell A + B C 5,5", "5,5"),
        ("merge\tA\tB\t2\ncell\tA+B\tC\tsqrt(8)", "sqrt(8)"),
        ("|do|first|second|value|\n|-|-|-|-|\n| merge | A | B | 2 |\n| cell | A+B | C | 6 |", "6"),
    ],
)
def test_paper_work_is_read_with_any_separator(saved, text, value):
    assert read_table(saved(text))[-2:] == [["merge", "A", "B", "2"], ["cell", "A+B", "C", value]]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("name\nAda King\nHopper, Grace", [["name"], ["Ada King"], ["Hopper, Grace"]]),
        ("Ada King\nAlan Turing", [["Ada King"], ["Alan Turing"]]),
        ('name,id\n"King, Ada",k1\n\'=Bo,b2', [["name", "id"], ["King, Ada", "k1"], ["=Bo", "b2"]]),
        ("Class B\nid;name\n7;King, Ada", [["Class B"], ["id", "name"], ["7", "King, Ada"]]),
        ("id name\n7 Ada King", [["id", "name"], ["7", "Ada King"]]),
    ],
)
def test_a_roster_keeps_its_names_whole(saved, text, rows):
    assert read_table(saved(text)) == rows


@pytest.mark.parametrize("footer", ["> ", "Metric :  euclidean\nNumber of objects : 3", 'attr(,"Size")\n[1] 3'])
def test_what_r_prints_below_a_table_is_left_out(footer):
    assert read_text(f"> dist(x)\n  P Q\nQ 2\nR 6 5\n{footer}\n", "r").values[2].tolist() == [6, 5, 0]
