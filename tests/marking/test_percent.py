"""Work on a table in percent is done in percent. The answers are worked by hand."""

from pathlib import Path

import pytest

ALIKE = ",P,Q,R,S\nP,100,90,20,41\nQ,90,100,30,50\nR,20,30,100,76\nS,41,50,76,100\n"
APART = ",P,Q,R,S\nP,0%,10%,80%,59%\nQ,10%,0%,70%,50%\nR,80%,70%,0%,24%\nS,59%,50%,24%,0%\n"
SHARES = ",P,Q,R,S\nP,1,.9,.2,.41\nQ,.9,1,.3,.5\nR,.2,.3,1,.76\nS,.41,.5,.76,1\n"
SEQUENCES = "P ACGTACGTAC\nQ ACGTACGTAA\nR ACGTTTTTTT\n"


@pytest.mark.parametrize(
    ("table", "work", "status"),
    [
        (ALIKE, "P Q 90; d(PQ, R) = 25; d(PQ, S) = 45.5; R S 76; PQ RS 35.25", 0),
        (ALIKE, "P Q 0.9; R S 0.76; PQ RS 0.3525", 0),
        (ALIKE, "P Q 10; R S 24; PQ RS 64.75", 0),
        (ALIKE, "P Q 5; d(PQ, R) = 75; R S 12; PQ RS 32.4", 0),
        (APART, "P Q 10; R S 24; PQ RS 65", 0),
        (SEQUENCES, "d(P, R) = 50; P Q 10; PQ R 50", 0),
        (ALIKE, "P Q 90; R S 76; PQ RS 50", 1),
        (ALIKE, "P Q 90; R S 0.76; PQ RS 35.25", 1),
        (SHARES, "P Q 90; R S 76; PQ RS 35.25", 0),
        (ALIKE, "s(P, Q) = 90; d(P, Q) = 100 - 90 = 10; P Q 10", 0),
        (ALIKE, "s(P, Q) = 80; d(P, Q) = 10; P Q 10", 1),
    ],
)
def test_percent_is_a_scale_where_the_data_has_it(run, table, work, status):
    Path("data.txt").write_text(table)
    assert run("check", "data.txt", work, "--linkage", "average")[0] == status


@pytest.mark.parametrize(
    ("heights", "words"),
    [("90, 76, 35.25", "UPGMA (average linkage) with heights as percent similarities"), ("5 12 40", "halved percent")],
)
def test_identify_takes_heights_in_percent(run, heights, words):
    Path("data.txt").write_text(ALIKE)
    assert words in " ".join(run("identify", "data.txt", heights)[1].split())


def test_a_quiz_in_percent_goes_on_in_percent(run):
    Path("data.txt").write_text(ALIKE)
    quiz = ("quiz", "data.txt", "--linkage", "average")
    said = run(*quiz, typed="P Q\n25\n")[1] + run(*quiz, typed="45.5\n")[1]
    assert said.count("Accepted.") == 2 and "Wrong" not in said


def test_feedback_speaks_in_percent_to_somebody_who_works_in_it(run):
    Path("data.txt").write_text(ALIKE)
    work = "P Q 90%; d(PQ, R) = 25; d(PQ, S) = 45.5%; PQ S 45.5; d(PQS, R) = 50.5"
    said = " ".join(run("check", "data.txt", work.replace("PQ S 45.5; ", "PQ S; "), "--linkage", "average")[1].split())
    assert "50.5 is the plain mean of 25 and 76" in said


def test_identify_takes_percent_identity_for_sequences(run):
    Path("data.txt").write_text(SEQUENCES)
    assert "percent similarities" in " ".join(run("identify", "data.txt", "90, 50")[1].split())
