"""Aligned sequences: the forms that they come in, and the distances between them."""

import json
import random
from math import log

import pytest

from tutor.data.load import read_text
from tutor.data.write import dataset_csv
from tutor.explain.problem import pose
from tutor.explain.settings import Settings
from tutor.refusal import Refusal

NAMES = ("Otter", "Wild cat", "Heron")
LETTERS = ["ACGTACGTAC", "ACGTACGTTC", "ACGA-CCTTG"]
FASTA = ">Otter\nACGTACGTAC\n>Wild cat\nACGTACGTTC\n>Heron\nACGA-CCTTG\n"


@pytest.mark.parametrize(
    "text",
    [
        FASTA,
        "> Otter\r\nacgta\r\ncgtac\r\n\r\n> Wild cat\r\nacgta cgttc\r\n> Heron\r\nacgaNccttg",
        "name,sequence\nOtter,ACGTACGTAC\nWild cat,ACGTACGTTC\nHeron,ACGA-CCTTG",
        "Use UPGMA on these 3 sequences.\nOtter: ACGTACGTAC\nWild cat: ACGTACGTTC\nHeron: ACGA?CCTTG",
        "3 10\nOtter     ACGTA CGTAC\nWild cat  ACGTA CGTTC\nHeron     ACGA- CCTTG",
        "Site 1 2 3 4 5 6 7 8 9 10\nOtter A C G T A C G T A C\nWild cat . . . . . . . . T .\nHeron . . . A - . C . T G",
        "CLUSTAL W\n\nOtter ACGTAC\nWild cat ACGTAC\nHeron ACGA-C\n   ***  *\n\nOtter GTAC\nWild cat GTTC\nHeron CTTG",
        "| Taxon | DNA |\n|---|---|\n| Otter | `ACGTACGTAC` |\n| Wild cat | ACGTACGTTC |\n| Heron | ACGA-CCTTG |",
        r"\begin{tabular}{ll} Otter: & \texttt{ACGTACGTAC} \\ Wild cat & ACGTACGTTC \\ Heron & ACGA-CCTTG\end{tabular}",
    ],
)
def test_the_same_alignment_is_read_however_it_is_written(text):
    dataset = read_text(text, "test")
    assert (dataset.labels, dataset.sequences) == (NAMES, LETTERS)
    assert "gap" in " ".join(dataset.notes)
    assert read_text(dataset_csv(dataset), "saved").sequences == LETTERS


def test_proteins_keep_their_n_and_have_no_jukes_cantor_distance():
    dataset = read_text("Human MKNLVDEFGH\nMouse MKQLVDEFGH\nYeast MRQIVDXFGW", "test")
    assert pose(dataset, Settings()).first[0].tolist() == [0, 0.1, 4 / 9]
    with pytest.raises(Refusal, match="proteins"):
        pose(dataset, Settings(metric="jukes-cantor"))


def test_each_distance_is_as_its_definition_says():
    draws = random.Random(1)
    for _ in range(30):
        root = draws.choices("ACGT", k=40)
        rows = ["".join(draws.choice("ACGT-") if draws.random() < 0.2 else base for base in root) for _ in range(4)]
        dataset = read_text("\n".join(f">s{i}\n{row}" for i, row in enumerate(rows)), "test")
        sites = [one != other for one, other in zip(rows[1], rows[3], strict=True) if "-" not in (one, other)]
        p = sum(sites) / len(sites)
        for metric, true in {"euclidean": p, "count": sum(sites), "JC69": -3 / 4 * log(1 - 4 * p / 3)}.items():
            assert pose(dataset, Settings(metric=metric)).first[1, 3] == pytest.approx(true)


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (">a\nACGT\n>b\nACGT\n>c\nACGTA", [], ["not aligned", "'c'", "5 sites"]),
        ("a ACGTT\nb ACGT\nc ACGT", [], ["not aligned", "'a'"]),
        ("a ACGTT\nb AC5TT\nc ACGTA", [], ["AC5TT"]),
        (">a\nACGT\n>b\nAC5T\n>c\nACGT", [], ["Site 3", "'b'"]),
        (">a\nAAAA\n>b\nCCCA", ["--metric", "jukes-cantor"], ["3 of 4", "¾"]),
        (">a\nAC--\n>b\n--GT", [], ["no site"]),
        (FASTA, ["--metric", "manhattan"], ["p-distance"]),
        (FASTA, ["--linkage", "ward"], ["Euclidean"]),
        ("1 5\n4 4\n9 2", ["--metric", "p-distance"], ["sequences"]),
    ],
)
def test_what_has_no_distance_is_refused_with_the_reason(run, text, options, words):
    status, _, refusal = run("solve", "-", *options, typed=text)
    assert status == 2 and [word for word in words if word not in refusal] == []


def test_the_worked_solution_goes_site_by_site(run):
    text = run("solve", "-", "--linkage", "UPGMA", "--metric", "jc", typed=FASTA)[1]
    assert all(words in text for words in ["········×·", "1 of 10 sites differs", "−¾·ln(1 − 4·0.1 / 3) = 0.107"])
    found = json.loads(run("solve", "-", "--linkage", "upgma", "--format", "json", typed=FASTA)[1])
    assert found["settings"]["metric"] == "p-distance"
    assert [merge["height"] for merge in found["merges"]] == pytest.approx([0.1, (4 / 9 + 3 / 9) / 2])
