"""Distances and similarities, in the ways that people write them."""

import numpy as np
import pytest
from scipy.spatial.distance import squareform

from tutor.data.dataset import Dataset, ReadOptions
from tutor.data.load import read_text
from tutor.refusal import Refusal

SHEET = squareform([3, 7, 12, 5, 14, 8]).tolist()
NAMED = ("K", "L", "M", "N")
LETTERS = ("A", "B", "C", "D")
NUMBERED = ("1", "2", "3", "4")
CITIES = ("New York", "Rome", "San Jose", "La Paz")

R_WRAPPED = """\
> dist(cities)
         New York Rome
Rome            3
San Jose        7    5
La Paz         12   14
         San Jose
Rome
San Jose
La Paz          8
"""


def read(text: str, **options: object) -> Dataset:
    return read_text(text, "test", ReadOptions(**options))


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (",K,L,M,N\nK,0,3,7,12\nL,3,0,5,14\nM,7,5,0,8\nN,12,14,8,0", NAMED),
        (",N,M,L,K\nK,12,7,3,0\nL,14,5,0,3\nM,8,0,5,7\nN,0,8,14,12", NAMED),
        (",K,L,M,N\nK,0,3,7,12\nL,3,0,5,14\nM,7,5,0,8\nN,12,14,8,0\nTotal,22,22,20,34", NAMED),
        ("K,L,M,N\n0,3,7,12\n3,0,5,14\n7,5,0,8\n12,14,8,0", NAMED),
        (",K,L,M,N\nK,0,0,0,0\nL,3,0,0,0\nM,7,5,0,0\nN,12,14,8,0", NAMED),
        ("km K L M N\nK x 3 7 12\nL x x 5 14\nM x x x 8\nN x x x x", NAMED),
        ("K x\nL 3 x\nM 7 5 x\nN 12 14 8 x", NAMED),
        ("K L M N\nK\nL 3\nM 7 5\nN 12 14 8", NAMED),
        ("K L M N\n3\n7 5\n12 14 8", NAMED),
        ("L M N\nK 3 7 12\nL 5 14\nM 8", NAMED),
        ("K\nL 3\nM 7 5\nN 12 14 8", NAMED),
        ("Distances\nK 0\nL 3 0\nM 7 5 0\nN 12 14 8 0", NAMED),
        ("4\nK\t\nL\t3\nM\t7\t5\nN\t12\t14\t8", NAMED),
        ("from,to,km\nK,L,3\nK,M,7\nK,N,12\nL,M,5\nL,N,14\nM,N,8", NAMED),
        (R_WRAPPED, CITIES),
        ("  4\nNew York\nRome      3\nSan Jose  7 5\nLa Paz    12 14\n  8", CITIES),
        ("New York Rome San Jose La Paz\nNew York 0\nRome 3 0\nSan Jose 7 5 0\nLa Paz 12 14 8 0", CITIES),
        (",New.York,Rome,San.Jose,La.Paz\nNew York,0\nRome,3,0\nSan Jose,7,5,0\nLa Paz,12,14,8,0", CITIES),
        ("   1  2  3\n2  3      \n3  7  5   \n4 12 14  8", NUMBERED),
        ("1  2  3\n2  3      \n3  7  5   \n4 12 14  8", NUMBERED),
        ("d,1,2,3,4\n1,0,3,7,12\n2,3,0,5,14\n3,7,5,0,8\n4,12,14,8,0", NUMBERED),
        ("1 0\n2 3 0\n3 7 5 0\n4 12 14 8 0", NUMBERED),
        ("1 0 3 7 12\n2 3 0 5 14\n3 7 5 0 8\n4 12 14 8 0", NUMBERED),
        ("Table 3\n0\n3 0\n7 5 0\n12 14 8 0", LETTERS),
        ("3\n7 5\n12 14 8", LETTERS),
        ("3\n7,5\n12,14,8", LETTERS),
        ("3 7 12\n5 14\n8", LETTERS),
        ("- 3 7 12\n- 5 14\n- 8\n-", LETTERS),
        (",3,7,12\n3,,5,14\n7,5,,8\n12,14,8,", LETTERS),
        ("4\n0 3 7 12\n3 0 5 14\n7 5 0 8\n12 14 8 0", LETTERS),
        ("4\n0\n3,0\n7,5,0\n12,14,8,0", LETTERS),
        ("4\n3\n7 5\n12 14 8", LETTERS),
        ("4,,,\n0,3,7,12\n3,0,5,14\n7,5,0,8\n12,14,8,0", LETTERS),
        ("4\nK L M N\n0 3 7 12\n3 0 5 14\n7 5 0 8\n12 14 8 0", NAMED),
        ("L 3\nM 7 5\nN 12 14 8", NAMED),
        ("  k l m\nL 3\nM 7 5\nN 12 14 8", NAMED),
        (",NY,RO,SJ,LP\nNew York,0,3,7,12\nRome,3,0,5,14\nSan Jose,7,5,0,8\nLa Paz,12,14,8,0", CITIES),
        ("New York Rome San Jose La Paz\nNew York - - - -\nRome 3 - - -\nSan Jose 7 5 - -\nLa Paz 12 14 8 -", CITIES),
        ("| | K | L | M | N |\n|-|-|-|-|-|\nK | 0 | 3 | 7 | 12 |\nL | 3 | 0 | 5 | 14\n|M|7|5|0|8|\nN|12|14|8|0", NAMED),
        ("Use the 4 by 4 table to find 2 clusters.\n0\n3 0\n7 5 0\n12 14 8 0\nTable 3: Gaps in km", LETTERS),
        ("d(K,L) = 3\nd(K,M) = 7\nd(K,N) = 12\nd(L,M) = 5\nd(L,N) = 14\nd(M,N) = 8", NAMED),
        ("Given d(K, L)=3, d(K, M)=7, d(K, N)=12, d(L, M)=5, d(L, N)=14 and d(M, N)=8, find 2 clusters.", NAMED),
        ("dist(1,2): 3; dist(1,3): 7; dist(1,4): 12; dist(2,3): 5; dist(2,4): 14; dist(3,4): 8", NUMBERED),
        ("d(K,L) = d(L,K) = 3, d(K,M) = 7, d(K,N) = 12, d(L,M) = 5, d(L,N) = 14, d(M,N) = 8", NAMED),
        ("(K,L) 3\n(K,M) 7\n(K,N) 12\n(L,M) 5\n(L,N) 14\n(M,N) 8", NAMED),
        ("d = {('K','L'): 3, ('K','M'): 7, ('K','N'): 12, ('L','M'): 5, ('L','N'): 14, ('M','N'): 8}", NAMED),
        ("KL = 3, KM = 7, KN = 12, LM = 5, LN = 14 and MN = 8.", NAMED),
        ("$d_{12}=3$, $d_{13}=7$, $d_{14}=12$, $d_{23}=5$, $d_{24}=14$, $d_{34}=8$", NUMBERED),
        ("K–L: 3\nK–M: 7\nK–N: 12\nL–M: 5\nL–N: 14\nM–N: 8", NAMED),
        ("K - L 3\nK - M 7\nK - N 12\nL - M 5\nL - N 14\nM - N 8", NAMED),
        ("pair,km\nK-L,3\nK-M,7\nK-N,12\nL-M,5\nL-N,14\nM-N,8", NAMED),
        ("K L 3\nK M 7\nK N 12\nL M 5\nL N 14\nM N 8", NAMED),
        ("K to L = 3 km\nK to M = 7 km\nK to N = 12 km\nL to M = 5 km\nL to N = 14 km\nM to N = 8 km", NAMED),
        ("[0 3 7 12 3 0 5 14 7 5 0 8 12 14 8 0]", LETTERS),
        ("D = [0 3 7 12; 3 0 5 14; ...\n 7 5 0 8; 12 14 8 0];  % 4 towns\nZ = linkage(squareform(D));", LETTERS),
        ("D = [[0], [3, 0], [7, 5, 0], [12, 14, 8, 0]]\nlabels = ['K', 'L', 'M', 'N']", NAMED),
        ("D = squareform([3, 7, 12, 5, 14, 8])", LETTERS),
        ("np.matrix('0 3 7 12; 3 0 5 14; 7 5 0 8; 12 14 8 0')", LETTERS),
        ("np.array([0, 3, 7, 12, 3, 0, 5, 14, 7, 5, 0, 8, 12, 14, 8, 0]).reshape(4, 4)", LETTERS),
        ("> d = as.dist(matrix(c(0, 3, 7, 12, 3, 0, 5, 14,\n+  7, 5, 0, 8, 12, 14, 8, 0), nrow = 4))", LETTERS),
        ('m <- matrix(c(0,3,7,12,3,0,5,14,7,5,0,8,12,14,8,0), 4)\nrownames(m) <- c("K","L","M","N")', NAMED),
        (r"\[ D = \begin{pmatrix} 0 \\ 3 & 0 \\ 7 & 5 & 0 \\ 12 & 14 & 8 & 0 \end{pmatrix}. \]", LETTERS),
        ("\\begin{bmatrix}\n& 3 &\n7 & 12\\\\3&&5&14\n\\\\[2pt] 7&5&&8\\\\12&14&8&\\end{bmatrix}", LETTERS),
        (
            r"\left(\begin{array}{c|ccc} & K & L & M \\ \hline L & 3 \\ M & 7 & 5 \\ N & 12 & 14 & 8\end{array}\right)",
            NAMED,
        ),
        (
            r"\bordermatrix{ & K & L & M & N \cr K & 0 & 3 & 7 & 12 \cr L & & 0 & 5 & 14 \cr M &&& 0 & 8 \cr N &&&& 0}",
            NAMED,
        ),
        (
            "\\begin{table}[h]\\centering\\caption{4 towns}\n\\begin{tabular}{@{}l*{3}{r}@{}}\\toprule\n"
            "& \\textbf{K} & \\textbf{L} & \\textbf{M}\\\\ \\midrule % 3 columns\n"
            "$L$ & \\textcolor{red}{3} & -- & -- \\\\ $M$ & $\\frac{14}{2}$ & 5 & -- \\\\ \\cline{2-3}\n"
            "$N$ & 12 & 14 & $\\sqrt{64}$ \\\\ \\bottomrule\\end{tabular}\\end{table}",
            NAMED,
        ),
        ("[[0, 3, 7, 12], [3, 0, 5, 14], [7, 5, 0, 8], [12, 14, 8, 0]]", LETTERS),
    ],
)
def test_the_same_distances_are_read_however_they_are_written(text, labels):
    dataset = read(text)
    assert (dataset.kind, dataset.labels, dataset.values.tolist()) == ("distances", labels, SHEET)


def test_a_flat_list_is_a_matrix_only_on_request():
    assert read("3 7 12 5 14 8").kind == "points"
    assert read("3 7 12 5 14 8", kind="distances").values.tolist() == SHEET


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("1\n.9 1\n-.2 .4 1", {}),
        (",a,b,c\na,100%,90%,-20%\nb,,100%,40%\nc,,,100%", {}),
        (",a,b,c\na,100,90,-20\nb,90,100,40\nc,-20,40,100", {}),
        (
            "# Percent Identity Matrix\n 1: a 100.00 90.00 -20.00\n 2: b 90.00 100.00 40.00\n 3: c -20.00 40.00 100.00",
            {},
        ),
        ("Similarity (%)\nb 90\nc -20 40", {}),
        ("s(a,b) = 0.9, s(a,c) = -0.2, s(b,c) = 0.4", {}),
        (".9\n-.2 .4", {"kind": "similarities"}),
    ],
)
def test_similarities_keep_their_values_and_a_unit_diagonal(text, options):
    dataset = read(text, **options)
    assert (dataset.kind, dataset.values.tolist()) == ("similarities", [[1, 0.9, -0.2], [0.9, 1, 0.4], [-0.2, 0.4, 1]])


def test_squared_distances_stay_squared():
    dataset = read("0\n4 0\n9 1 0", kind="squared")
    assert (dataset.kind, dataset.values[2, 0]) == ("squared", 9)


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Squared Euclidean distances", "squared"),
        ("Table 2. Distances between 3 towns, squared", "squared"),
        ("# squared", "squared"),
        ("Chi-squared distances", "distances"),
        ("Distances (not squared)", "distances"),
    ],
)
def test_a_title_says_whether_distances_are_squared(title, kind):
    assert read(f"{title}\n0\n4 0\n9 1 0").kind == kind


@pytest.mark.parametrize("separator", [",", "\t", " "])
@pytest.mark.parametrize("names", ["none", "header", "both"])
def test_a_large_sheet_is_read_as_a_small_one_is(separator, names):
    sheet = squareform(np.random.default_rng(0).integers(1, 999, 120 * 119 // 2) / 8)
    labels = [f"s{number}" for number in range(120)]
    rows = [[label] * (names == "both") + list(map(str, row)) for label, row in zip(labels, sheet, strict=True)]
    header = [["name"] * (names == "both") + labels] * (names != "none")
    dataset = read("\n".join(map(separator.join, header + rows)))
    assert (dataset.values == sheet).all() and dataset.labels[-1] == ("P120" if names == "none" else "s119")
    rows[7][9] = "1000"
    with pytest.raises(Refusal, match="must be equal"):
        read("\n".join(map(separator.join, header + rows)))


def test_tiny_distances_are_not_taken_for_a_diagonal_of_zeros():
    assert len(read("1e-20\n3e-20 2e-20").labels) == 3


def test_a_symmetric_table_with_a_zero_diagonal_is_distances_whatever_its_headings():
    text = "name,u,v,w\nA,0,1,2\nB,1,0,3\nC,2,3,0"
    assert (read(text).kind, read(text).labels) == ("distances", ("A", "B", "C"))
    assert read(text, kind="points").columns == ("u", "v", "w")


def test_a_bare_square_is_distances_and_the_option_is_named():
    assert "--input points" in " ".join(read("0 1 2\n1 0 3\n2 3 0").notes)
    assert read("0 1 2\n1 0 3\n2 3 0", kind="points").values.shape == (3, 3)


@pytest.mark.parametrize("text", ["1 2 3\n4 5 6\n7 8 9", "0 0\n3 0", "1 0 1\n1 1 0\n0 1 1", ",0,1\n0,5,6\n1,7,8"])
def test_a_square_that_is_no_matrix_is_points(text):
    assert read(text).kind == "points"


def test_halves_that_differ_by_rounding_are_averaged():
    dataset = read(",a,b\na,0,0.33\nb,0.334,0")
    assert np.allclose(dataset.values, [[0, 0.332], [0.332, 0]])
    assert "rounding" in dataset.notes[-1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (",a,b,c\na,0,0.1,3\nb,0.2,0,4\nc,3,4,0", ["'a'", "'b'", "0.1", "0.2"]),
        ("0 1 3\n1 0 4\n9 4 0", ["'A'", "'C'"]),
        ("0 3 7\n3 5 5\n7 5 0", ["'B'", "diagonal"]),
        ("[0 3 7 3 0 5 7 6 0]", ["'B'", "'C'", "must be equal"]),
        ("d(A,B) = 2, d(A,C) = 6, d(A,D) = 3, d(B,C) = 5", ["'D'", "'B'", "missing"]),
        ("AB = 2, AC = 6, AD = 3, BC = 5, BD = 1", ["'D'", "'C'", "missing"]),
        ("d(A,B) = 2, d(A,C) = 6, d(B,C) = 5, d(A,B) = 3", ["twice"]),
        ("5\n0 3 7\n3 0 5\n7 5 0", ["announces 5"]),
        ("matrix(c(0, 3, 7, 3, 0, 5, 7, 5), nrow = 3)", ["8 values"]),
        ("as.dist(log(matrix(c(0, 3, 3, 0), nrow = 2)))", ["log"]),
        (r"\begin{pmatrix} 0 & 3 \\ 3 & 0", ["\\end"]),
        (",a,b,c\na,0\nb,-1,0\nc,3,4,0", ["'a'", "'b'", "negative"]),
        (",a,b,c\na,0\nb,1,0\nc,,4,0", ["'c'", "'a'", "missing"]),
        (",a,b,c\na,0\nb,1,0\nc,3,inf,0", ["'c'", "'b'", "infinite"]),
        ("a 0\nb 1 0\nc 3O 4 0", ["'c'", "'a'", "'3O'"]),
        (",a,b,c\na,0,1,3\nb,1,5,4\nc,3,4,0", ["'b'", "diagonal"]),
        (",b,c\na,1,3\nb,0,4\nc,4,0", ["'a'", "a row and a column"]),
        (",a,b,c\na,0,1,3\nb,1,0,4", ["'c'"]),
        (",a,b,c\na,0,1,3\nb,1,0,4\nd,3,4,0", ["'c'", "'d'"]),
        ("0\n3 0\n7 0\n12 14 8 0", ["'C'", "a value short"]),
        ("0\n3 0\n7 5 9\n12 14 8 0", ["'C'", "diagonal"]),
    ],
)
def test_a_flawed_matrix_is_refused_by_row_and_column(text, words):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert [word for word in words if word not in str(refusal.value)] == []
    assert "use --" not in str(refusal.value), "any other reading of it would be wrong"


def test_a_table_that_is_not_square_cannot_be_made_a_matrix():
    with pytest.raises(Refusal, match="4 rows and 2 columns"):
        read("1 2\n3 4\n5 6\n7 8", kind="distances")
