"""Points, in the ways that people write them."""

from pathlib import Path

import pytest

from tutor.data.dataset import Dataset, ReadOptions
from tutor.data.doubt import TwoReadings
from tutor.data.load import read_text
from tutor.refusal import Refusal

XY = [[1.5, 2], [4, -6], [8, 7]]
TREES = ("Oak", "Elm", "Fir")
ABC = ("A", "B", "C")


def read(text: str, **options: object) -> Dataset:
    return read_text(text, "test", ReadOptions(**options))


def notes(text: str, **options: object) -> str:
    return " ".join(read(text, **options).notes)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("name,x,y\nOak,1.5,2\nElm,4,-6\nFir,8,7", TREES),
        ("x,y,tree\n1.5,2,Oak\n4,-6,Elm\n8,7,Fir", TREES),
        ("Oak;1,5;2\rElm;4;−6\rFir;8;7\r", TREES),
        ("Oak\t\t1.5\t2\nElm\t4\t-6\nFir\t8e0\t7", TREES),
        ('"x","y"\n"Oak", 1.5, 2\n"Elm", 4, -6\n"Fir", 8, 7', TREES),
        ("Oak 1,5 2\nElm 4 -6\nFir 8 7", TREES),
        ("Oak 1.5, 2\nElm 4, -6\nFir 8, 7", TREES),
        ("Oak: 1.5 2\nElm: 4 -6\nFir: 8 7", TREES),
        ("Oak: 1.5, 2\nElm: 4, -6\nFir: 8, 7", TREES),
        ("Oak = (1.5, 2), Elm = (4, -6) and Fir = (8, 7).", TREES),
        ("Cluster these:\nOak(1,5; 2)\nElm(4; -6)\nFir(8; 7)", TREES),
        ("```\n| | x | y |\n|:-|-:|-:|\n| **Oak** | 3/2 | 2 |\n| Elm | 4 | -6 |\n| Fir | 8 | 7 |\n```", TREES),
        ("\\hline\n & x & y \\\\\nOak & 1.5 & 2 \\\\\nElm & 4 & $-6$ \\\\ \\hline\nFir & 8 & 7 \\\\", TREES),
        ("Survey 2026\n\nRows,3\nBy,me\n\ntree,x,y\nOak,1.5,2\n\nElm,4,-6\nFir,8,7\n,,\nSource: our survey", TREES),
        (",Size,Size\ntree,x,y\n,cm,kg\nOak,1.5,2\nElm,4,-6\nFir,8,7\nTotal,13.5,3", TREES),
        ("country,2019,2020\nOak,1.5,2\nElm,4,-6\nFir,8,7", TREES),
        ("> trees\n      x  y\nOak 1.5  2\nElm 4.0 -6\nFir 8.0  7", TREES),
        ("##       x\n## Oak 1.5\n## Elm 4.0\n## Fir 8.0\n##      y\n## Oak  2\n## Elm -6\n## Fir  7", TREES),
        ("        x  y\ntree\nOak   1.5  2\nElm   4.0 -6\nFir   8.0  7\n\n[3 rows x 2 columns]", TREES),
        ("id,name,x,y\n7,Oak,1.5,2\n9,Elm,4,-6\n3,Fir,8,7", TREES),
        ("name x y\nRed oak 1.5 2\nElm 4 -6\nTall old fir 8 7", ("Red oak", "Elm", "Tall old fir")),
        ("Site 1 1.5 2\nSite 2 4 -6\nSite 3 8 7", ("Site 1", "Site 2", "Site 3")),
        ("Site 1,1.5,2\nSite 2,4,-6\nSite 3,8,7", ("Site 1", "Site 2", "Site 3")),
        ("Area 51  1.5  2\nElm      4   -6\nFir      8    7", ("Area 51", "Elm", "Fir")),
        ("Customer ID,x,y\n007,1.5,2\n12,4,-6\n5,8,7", ("007", "12", "5")),
        ("     0  1\n0  1.5  2\n1  4.0 -6\n2  8.0  7", ("0", "1", "2")),
        ("     [,1] [,2]\n[1,]  1.5    2\n[2,]  4.0   -6\n[3,]  8.0    7", ("1", "2", "3")),
        ("1. (1.5, 2)\n2. (4, -6)\n3. (8, 7)", ("1", "2", "3")),
        (
            "             x  y\nBus 4 West 1.5  2\nTram 12    4.0 -6\nFerry      8.0  7",
            ("Bus 4 West", "Tram 12", "Ferry"),
        ),
        ("1.5 2\n4 -6\n8 7", ABC),
        ("Exercise 2\n1.5 2\n4 -6\n8 7", ABC),
        ("My data\n1.5 2\n4 -6\n8 7", ABC),
        ("# x y\n1.5 2\n4 -6\n8 7", ABC),
        ("(1.5,2), (4,-6), (8,7)", ABC),
        ("X = np.array([[1.5, 2],\n  [4, -6],\n  [8, 7]])", ABC),
        ("pts=[1.5,2;4,-6;8,7];", ABC),
        ("  M = [1.5 2\n       4 -6\n       8 7]", ABC),
        ("X = [1.5 4 8; 2 -6 7]';", ABC),
        (
            "import numpy as np\nX = np.array([[1.5, 4, 8], [2, -6, 7]]).T  # 3 points\nZ = linkage(X, 'ward')\nk = 2",
            ABC,
        ),
        ("x = [1.5, 4, 8]\ny = [2, -6, 7]\nplt.figure(figsize=(10, 7))\nplt.scatter(x, y)", ABC),
        ("x <- c(1.5, 4, 8); y <- c(2, -6, 7)\ncutree(hclust(dist(cbind(x, y))), 2)", ABC),
        ("X = np.c_[[1.5, 4, 8], [2, -6, 7]]", ABC),
        ("X = np.array([[1.5, 4, 8], [2, -6, 7]]).transpose()\nplt.scatter(X[:, 0], X[:, 1])\nZ = linkage(X)", ABC),
        ("m <- array(c(1.5, 4, 8, 2, -6, 7), dim = c(3, 2))", ABC),
        (r"$X = \begin{bmatrix} 1.5 & 4 & 8 \\ 2 & -6 & 7 \end{bmatrix}^\top$", ABC),
        ("We have A=(1.5,2), B=(4,-6), C=(8,7).\nWhich cluster would the new point (3,3) join?", ABC),
        ("Positions of 3 trees\nname x y\nOak 1.5 2\nElm 4 -6\nFir 8 7\nMean 4.5 1\nSD 3.3 6.6\nPage 12", TREES),
        ("age = [1.5, 4, 8]\npay = [2, -6, 7]\nX = np.array([age, pay]).T", ABC),
        ("x: 1.5, 4, 8\ny: 2, -6, 7", ABC),
        ("x 1.5 4 8\ny 2 -6 7", ABC),
        ("matrix(c(1.5, 4, 8, 2, -6, 7), ncol = 2)", ABC),
        ("matrix(c(1.5, 2, 4, -6, 8, 7), 3, byrow = TRUE)", ABC),
        ("cbind(c(1.5, 4, 8), c(2, -6, 7))", ABC),
        ("rbind(Oak = c(1.5, 2), Elm = c(4, -6), Fir = c(8, 7))", TREES),
        ('data.frame(x = c(1.5, 4, 8), y = c(2, -6, 7), row.names = c("Oak", "Elm", "Fir"))', TREES),
        ("df = pd.DataFrame({'name': ['Oak', 'Elm', 'Fir'], 'a': [1.5, 4, 8], 'b': [2, -6, 7]})", TREES),
        ("pd.DataFrame([[1.5, 2], [4, -6], [8, 7]], columns=['a', 'b'], index=['Oak', 'Elm', 'Fir'])", TREES),
        ('trees = {\n  "Oak": (1.5, 2),\n  "Elm": (4, -6),\n  "Fir": (8, 7),\n}', TREES),
        ('{"Oak": [1.5, 2], "Elm": [4, -6], "Fir": [8, 7]}', TREES),
        (
            '[{"name": "Oak", "x": 1.5, "y": 2}, {"name": "Elm", "y": -6, "x": 4}, {"name": "Fir", "x": 8, "y": 7}]',
            TREES,
        ),
        ("[('Oak', 1.5, 2), ('Elm', 4, -6), ('Fir', 8, 7)]", TREES),
        ("names = ['Oak', 'Elm', 'Fir']\nxs = [1.5, 4, 8]\nys = [2, -6, 7]", TREES),
        ("S = {Oak(1.5, 2), Elm(4, -6), Fir(8, 7)}", TREES),
        ("Q3 (10 marks). Cluster the 3 trees in 2-D: Oak(1.5,2), Elm(4,-6) and Fir(8,7), with k = 2.", TREES),
        ("Consider the points Oak (1.5, 2), Elm (4, -6) and Fir (8, 7).", TREES),
        ("Oak is at (1.5, 2), Elm is at (4, -6), and Fir is at (8, 7).", TREES),
        ("a) Group the points (1.5, 2), (4, -6) and (8, 7) into two clusters.", ABC),
        ("$$Oak=(1.5,2)$$\n$$Elm=(4,-6)$$\n$$Fir=(8,7)$$", TREES),
        (r"Let $x_1 = (1.5, 2)^T$, $x_{2} = (4, -6)^T$ and \(x_3=\left(8,\,7\right)^T\).", ("x1", "x2", "x3")),
        (r"$A=\begin{pmatrix}1.5\\2\end{pmatrix}, B=\begin{pmatrix}4\\-6\end{pmatrix}, C=\binom{8}{7}$", ABC),
        ("\\begin{align*}\nOak &= (1.5, 2)\\\\\nElm &= (4, -6)\\\\\nFir &= (8, 7)\n\\end{align*}", TREES),
        (
            r"\begin{tabular}{c|ccc} & Oak & Elm & Fir \\ \hline $x$ & 1.5 & 4 & 8 \\ $y$ & 2 & $-6$ & 7\end{tabular}",
            TREES,
        ),
        ("Point,Oak,Elm,Fir\nx,1.5,4,8\ny,2,-6,7", TREES),
        ("Point\tA\tB\tC\nheight\t1.5\t4\t8\nmass\t2\t-6\t7", ABC),
        ("Data point,x,y\n1,1.5,2\n2,4,-6\n3,8,7", ("1", "2", "3")),
        ("1 1.5 2\n2 4 -6\n3 8 7", ("1", "2", "3")),
        ("No Tree Name Height Girth\n1 Oak 1.5 2\n2 Elm 4 -6\n3 Fir 8 7", TREES),
        ("3\n1.5 2\n4 -6\n8 7", ABC),
        ("Oak 1.5 2\nElm 4 -6\nFir 8 7\nTable 2.1. Positions of 3 trees.", TREES),
        ("1.5,2\n4,-6\n8,7\nCut the tree at 3.5, and give the clusters.", ABC),
        (
            "% 3 trees\n@RELATION t\n@ATTRIBUTE 'tree name' string\n@ATTRIBUTE x real\n@ATTRIBUTE y integer\n"
            "@ATTRIBUTE plot {1,2}\n@DATA\n'Oak',1.5,2,1\nElm, 4, -6, 1\nFir,8,7,2",
            TREES,
        ),
        ("[[ 1.5  2. ]\n [ 4.  -6. ]\n [ 8.   7. ]]", ABC),
    ],
)
def test_the_same_points_are_read_however_they_are_written(text, labels):
    dataset = read(text)
    assert (dataset.kind, dataset.labels, dataset.values.tolist()) == ("points", labels, XY)


@pytest.mark.parametrize(
    "text",
    ["2.5 4 10", "2.5,4,10", "2,5; 4; 10", "{2.5, 4, 10}", "c(2.5, 4, 10)", "[1] 2.5 4\n[3] 10", "A=2.5, B=4, C=10",
     "x\n2,5\n4\n10", "2.5\n4\n10",
     "A 2,5\nB 4\nC 10", "name x\nA 2.5\nB 4\nC 10", "A = 2.5\nB = 4\nC = 10", "x = [2.5, 4, 10]", "x: 2.5, 4, 10",
     "2.5, 4, and 10", "Cluster the 3 values 2.5, 4 and 10 into 2 groups.", "[2.5; 4; 10]",
     "np.array([[2.5], [4], [10]])", ",A,B,C\nx,2.5,4,10",
     "A = 2.5, B = 4 and C = 10. Use k = 2.", "$\\{2.5, 4, 10\\}$", "{'A': 2.5, 'B': 4, 'C': 10}"],
)  # fmt: skip
def test_a_list_of_numbers_is_points_on_a_line(text):
    dataset = read(text)
    assert (dataset.labels, dataset.values.tolist()) == (ABC, [[2.5], [4], [10]])


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1,234,567", "2,000"], [1234567, 2000]),
        (["0,125", "2,500"], [0.125, 2.5]),
        (["1 234", "2'000"], [1234, 2000]),
        (["$5", "-$6.50"], [5, -6.5]),
        (["50%", "0.25"], [0.5, 0.25]),
        (["3 kg", "4 kg"], [3, 4]),
        (["√4", "1e-300"], [2, 1e-300]),
    ],
)
def test_numbers_are_read_in_the_notation_that_the_table_shows(cells, values):
    assert read(f"name\tx\nA\t{cells[0]}\nB\t{cells[1]}").values.ravel().tolist() == values


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,x,mass\nOak,1,3\nElm,4,1O\nFir,8,5", ["'Elm'", "'mass'", "'1O'"]),
        ("name,mass\nOak,heavy\nElm,4\nFir,8", ["'Oak'", "'mass'", "'heavy'"]),
        ("tree,mass\nOak,1O\nElm,4\nFir,8", ["'Oak'", "'mass'", "'1O'"]),
        ("x\n1\n2\nabc\n4", ["3", "'x'", "'abc'"]),
        ("l 2\n3 4\n5 6", ["Row 1", "'l'"]),
        ("1O,2\n3,4\n5,6", ["Row 1", "column 1", "'1O'"]),
        ("name,x,mass\nOak,1,3\nElm,4,n/a\nFir,8,5", ["'Elm'", "'mass'", "--missing"]),
        ("name,x,y\nOak,,\nElm,4,2\nFir,8,5", ["'Oak'", "'x'", "--missing"]),
        ("name,x,y\nOak,1,1\nElm,4,2\nFir,,", ["'Fir'", "'x'", "--missing"]),
        ("name  x  y\nOak   1  3\nElm      2\nFir   8  5", ["'Elm'", "'x'", "--missing"]),
        ("name,x\nOak,1\nElm,-inf", ["'Elm'", "'x'", "infinite"]),
        ("name,x\nOak,1\nElm,1e999", ["'Elm'", "infinite"]),
        ("name,x\nOak,1\nElm,1_0", ["'Elm'", "'1_0'"]),
        ("name,x\nOak,1 kg\nElm,300 g", ["'Elm'", "unit"]),
        ("name\tx\nOak\t1,234\nElm\t2", ["'Oak'", "'1,234'", "thousands"]),
        ("name,x\nOak,1,5\nElm,2,5", ["Oak", "3 cells"]),
        ("name,x,y\nOak,1,2\nElm,2,5,3\nFir,1,1", ["Elm", "4 cells"]),
        ('name,x\nOak,1\nAsh,2\n"Elm,2\nFir,3', ["quotation mark", "Elm"]),
        ("name,x\nOak,1", ["two"]),
        ("name,x,y\nOak,1,1\nElm,4,5\nOld Mill Park Road,,", ["'Old Mill Park Road'", "missing"]),
        ("1 2\n3 4\n5 6 7\n8 9", ["'5 6 7'", "3 cells"]),
        ("A(1,2), B(3,4O), C(5,6)", ["'B'", "'4O'"]),
        ("A(1,2), B(3,4,1), C(5,6)", ["'A'", "'B'", "3"]),
        ("A(1,2), B 3,4), C(5,6), D(7,8)", ["B 3,4", "no point"]),
        ("A(1,2), B(3,4, C(5,6)", ["never closed"]),
        ("X = np.array([[1, 2], [3, 9]])\nX = np.log(X)", ["np.log(X)"]),
        ("X = [1 2 6; 2 5 1];\nZ = linkage(X', 'average');", ["runs no code"]),
        ("v <- c(1, 2, 2, 5, 6, 1)\nm <- matrix(v, ncol = 2)", ["matrix(v"]),
        ("D = 1 - np.array([[1, 0.5], [0.5, 1]])", ["1 -"]),
        (r"$D = \frac{1}{10}\begin{pmatrix} 0 & 9 \\ 9 & 0 \end{pmatrix}$", ["1/10"]),
        ("X =\n 1.0e+04 *\n 0.1 0.2\n 0.3 0.9", ["factor"]),
        ("0 9 3 6\n9 0 7 5\n3 7 0 9", ["row missing"]),
        ("A 1 2\nB 9 7\nC 4,11", ["'C 4,11'", "mistyped"]),
        ("Take A(1,2), B(2,5) and C(6,1). There is also a point D(3,3).", ["'D (3, 3)'"]),
        ("x = [1, 2, 7]\ny = [4, 5]", ["'x'", "'y'"]),
        ("X = np.array([[1, 2], [3, 4]]) / 10", ["/ 10"]),
        ("X = [[1, 2], [3, 4]]\nY = [[5, 6], [7, 8]]", ["2 tables"]),
        ("Cluster 3, 4, 9, x, 17 and 30.", ["x, 17"]),
        ("[[0. 1.]\n [2. 3.]\n ...\n [8. 9.]]", ["'...'"]),
        ("array([1, 2, 3, ..., 8, 9])", ["'...'"]),
        ("     a  b\n0    1  2\n1    4  5\n..  .. ..\n99   0  1\n\n[100 rows x 2 columns]", ["'...'"]),
        ("   a  b  ...  z\n0  1  2  ...  3\n1  4  5  ...  9", ["'...'"]),
        ("x,y\n1,2\n3,4\n…\n5,6", ["'...'"]),
        ("# A tibble: 50 x 2\n      x     y\n1     4     2\n2     5     9\n# i 48 more rows", ["omitted"]),
        (r"\begin{matrix} 1 & 2 \\ \vdots & \vdots \\ 5 & 6 \end{matrix}", ["'...'"]),
        ("@attribute a real\n@attribute b real\n@data\n1,2\n3", ["'3'", "2 attributes"]),
        ("name,x", ["no numbers"]),
        (" \n,,\n", ["empty"]),
        ("id,class\n1,0\n2,1", ["--columns"]),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(text, words):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert [word for word in words if word not in str(refusal.value)] == []


def test_the_first_note_says_how_the_table_was_read():
    assert read("name,x,y\nA,1,2\nB,3,4").notes == ("Read as 2 points with 2 columns (x, y); labels from 'name'.",)


def test_identifiers_classes_and_text_are_not_measured_and_each_is_named():
    dataset = read("name,plot_id,x,remark,cluster\nA,11,1,wet,0\nB,12,2,dry,0\nC,13,6,cold,1")
    assert (dataset.columns, dataset.classes, dataset.class_column) == (("x",), ("0", "0", "1"), "cluster")
    assert all(f"'{name}'" in " ".join(dataset.notes) for name in ("plot_id", "remark", "cluster"))


def test_a_numeric_label_column_that_repeats_holds_classes():
    assert read("x,label\n1,0\n2,0\n6,1").classes == ("0", "0", "1")


@pytest.mark.parametrize(
    ("text", "width"),
    [
        ("n,mass\n1,10\n2,11\n3,15", 1),
        ("x,mass\n1,10\n2,11\n3,15", 2),
        ("n,tree\n1,Oak\n2,Elm\n3,Fir", 1),
        ("[[1, 10], [2, 11], [3, 15]]", 2),
        ("Oak,2000,1950\nElm,1700,1620\nFir,2300,2210", 2),
    ],
)
def test_a_counting_column_names_the_rows_unless_it_is_a_coordinate_or_all_there_is(text, width):
    assert read(text).values.shape == (3, width)


def test_options_name_columns_by_heading_or_number():
    dataset = read("id,Mass,y,kind\n1,10,5,0\n2,11,7,1", columns=("mass", "1"), labels="3", classes="kind")
    assert (dataset.columns, dataset.labels, dataset.classes) == (("Mass", "id"), ("5", "7"), ("0", "1"))


def test_an_unknown_column_is_refused_with_the_choices():
    with pytest.raises(Refusal, match=r"--labels takes one of 'x', 'y'"):
        read("x,y\n1,2\n3,4", labels="z")


def test_missing_values_are_dropped_or_filled_on_request():
    text = "name,x,class\nA,1,a\nB,,a\nC,5,b"
    dropped = read(text, missing="drop")
    assert (dropped.labels, dropped.classes) == (("A", "C"), ("a", "b"))
    assert read(text, missing="mean").values.ravel().tolist() == [1, 3, 5]
    assert "'B'" in notes(text, missing="drop")


@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), ("TRUE", "FALSE"), ("y", "n")])
@pytest.mark.parametrize("separator", [",", " "])
def test_yes_no_columns_are_features_unless_they_head_a_class(yes, no, separator):
    text = f"name,x,y,class\ncat,{yes},{no},{yes}\nhen,{no},{no},{no}".replace(",", separator)
    dataset = read(text)
    assert (dataset.values.tolist(), dataset.classes) == ([[1, 0], [0, 0]], (yes, no))


def test_a_yes_no_column_beside_measurements_is_used_only_on_request():
    text = "name,mass,sold\nA,2.5,yes\nB,4,no"
    assert read(text).columns == ("mass",)
    assert read(text, columns=("mass", "sold")).values.tolist() == [[2.5, 1], [4, 0]]


def test_repeated_and_empty_labels_are_told_apart():
    assert read("name,x\nOak,1\nOak,2\n,9\nOak (2),4").labels == ("Oak", "Oak (3)", "row 3", "Oak (2)")


def test_labels_stay_text_but_lose_control_characters():
    text = 'name,x\nNA,1\n\x1b[31mred\x1b[0m,2\n"two\nlines",3\n\u202eturned,4\n"a\tb",5'
    assert read(text).labels == ("NA", "red", "two lines", "turned", "a b")


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("name,x\nShell,1\nEni,2\nTotal,9", (2, 1), (3, 1)),
        ("0,1\n1.5,2.5\n3.5,4.0", (2, 2), (3, 2)),
        ("Tree,2019,2020\nOak,3,4\nElm,5,9", (2, 2), (3, 2)),
        ("1,5\n2,5\n3,7", (3, 1), (3, 2)),
        ("1 2 5\n1 3 7\n1 4 2\n2 3 8\n2 4 6\n3 4 9", (4, 4), (6, 3)),
        ("age = [1, 5, 2, 8]\nmass = [3, 3, 9, 1]\nspan = [7, 1, 2, 2]", (3, 4), (4, 3)),
    ],
)
def test_where_two_readings_fit_each_named_option_gives_its_own(run, tmp_path, text, one, other):
    with pytest.raises(TwoReadings) as doubt:
        read(text)
    assert [read(text, **reading.changes).values.shape for reading in doubt.value.readings] == [one, other]
    (tmp_path / "table").write_text(text)
    status, _, refusal = run("solve", "table")
    for reading, (rows, _) in zip(doubt.value.readings, (one, other), strict=True):
        assert status == 2 and reading.flag in refusal
        assert len(run("solve", "table", "--format", "z", *reading.flag.split())[1].splitlines()) == rows - 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Trees\n\nname,x\nA,1\nB,2", "Skipped above the table: 'Trees'"),
        ("A(1,2), B(3,4). Use k = 2.", "k = 2"),
        ("4,5\n2,5\n3,7", "decimal point"),
        ("name;x\nA;1,250\nB;2,500", "decimal mark"),
        ("name;x\nA;1.250\nB;2.500", "thousands"),
    ],
)
def test_what_was_skipped_or_guessed_is_said(text, words):
    assert words in notes(text)


def test_a_first_row_that_gives_the_size_of_two_columns_is_a_doubt(run):
    Path("data.txt").write_text("3 2\n1 1\n4 5\n9 9\n")
    assert "--header yes" in run("solve", "data.txt")[2]
    assert "Read as 3 points" in run("solve", "data.txt", "--header", "yes")[1]
    assert "Read as 4 points" in run("solve", "data.txt", "--header", "no")[1]


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "A", "x": [1, 2], "y": [3, 4], "note": ["a", "b"]}',
        '{"data": {"labels": "A"}, "B": [7, 2.5], "labels": {"x": ["C", "A", "D"]}}',
        '{"pack": "ab", "questions": [{"parts": ["a"], "values": [[1, 2], [3, 4]]}], "n": 1, "m": [2, 3]}',
        "2019,2020,2021\n10,22,30\n31,42,40\n55,90,11\n70,71,72",
        '{"age": [20, 30, 41], "h": [5, 1, 4], "w": [7, 7, 9]}',
    ],
)
def test_what_is_not_plainly_one_table_is_refused(run, text):
    assert run("solve", "-", typed=text)[0] == 2
