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
        (".9\n-.2 .4", {"kind": "similarities"}),
    ],
)
def test_similarities_keep_their_values_and_a_unit_diagonal(text, options):
    dataset = read(text, **options)
    assert (dataset.kind, dataset.values.tolist()) == ("similarities", [[1, 0.9, -0.2], [0.9, 1, 0.4], [-0.2, 0.4, 1]])


def test_squared_distances_stay_squared():
    dataset = read("0\n4 0\n9 1 0", kind="squared")
    assert (dataset.kind, dataset.values[2, 0]) == ("squared", 9)


def test_tiny_distances_are_not_taken_for_a_diagonal_of_zeros():
    assert len(read("1e-20\n3e-20 2e-20").labels) == 3


def test_headings_that_are_not_the_labels_mean_points_and_the_option_is_named():
    text = "name,u,v,w\nA,0,1,2\nB,1,0,3\nC,2,3,0"
    assert read(text).kind == "points"
    assert "--input distances" in " ".join(read(text).notes)
    assert read(text, kind="distances").kind == "distances"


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
        ("0 1 3\n1 0 4\n9 4 0", ["'A'", "'C'", "--input points"]),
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


def test_a_table_that_is_not_square_cannot_be_made_a_matrix():
    with pytest.raises(Refusal, match="4 rows and 2 columns"):
        read("1 2\n3 4\n5 6\n7 8", kind="distances")
