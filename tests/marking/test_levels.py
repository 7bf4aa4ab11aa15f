"""Work that lists the clusters at each level, with SciPy's levels as the right ones."""

import random

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

from tests.problems import of_points
from tutor.marking.reading_work import read_work
from tutor.marking.reports import Checked
from tutor.refusal import Refusal

FIVE = of_points([0, 2, 7, 20, 21.5], linkage="average")
GROUPS = [
    lambda groups: ", ".join("{" + ",".join(group) + "}" for group in groups),
    lambda groups: "{" + ",".join("{" + ", ".join(group) + "}" for group in groups) + "}",
    lambda groups: " ".join(f"({' '.join(group)})" if len(group) > 1 else group[0] for group in groups),
    lambda groups: " | ".join(" ".join(group) for group in groups),
    lambda groups: ", ".join("+".join(group) for group in groups),
]
LINES = [
    "{groups}",
    "Step {step}: {groups}",
    "{step}. {groups}",
    "Level {step}: {groups}",
    "k = {k}: {groups}",
    "{k} clusters: {groups}",
    "{height}: {groups}",
    "h = {height}: {groups}",
    "At distance {height}, {groups}",
    "{groups} at {height}",
    "Step {step}: {groups} (height = {height})",
    "<{height}, {k}, {groups}>",
    "{step}\t{height}\t{groups}",
]


def checked(problem, text):
    return Checked(problem, read_work(problem, text))


def levels(labels, rows):
    clusters = {point: [label] for point, label in enumerate(labels)}
    yield 0, list(clusters.values())
    for cluster, (one, other, height, _) in enumerate(rows, len(labels)):
        clusters[cluster] = clusters.pop(int(one)) + clusters.pop(int(other))
        yield height, list(clusters.values())


@pytest.mark.parametrize("seed", range(130))
def test_right_levels_pass_and_a_wrong_merge_or_height_does_not(seed):
    chance = random.Random(seed)
    n, method = chance.randint(4, 8), chance.choice(["single", "complete", "average", "ward"])
    points = np.array(chance.sample([(x, y) for x in range(5) for y in range(5)], n)) * 1.5
    labels = chance.choice([list("ABCDEFGH"), [f"p{i}" for i in range(1, 9)], [f"Site {i}" for i in "stuvwxyz"]])[:n]
    problem, rows = of_points(points.tolist(), labels, linkage=method), linkage(points, method)
    line, grouping, first = LINES[seed % len(LINES)], GROUPS[seed % len(GROUPS)], chance.randint(0, 1)

    def written(rows):
        return "\n".join(
            line.format(step=step, k=len(groups), height=f"{height:.2f}", groups=grouping(groups))
            for step, (height, groups) in list(enumerate(levels(labels, rows)))[first:]
        )

    right = checked(problem, written(rows))
    assert (right.slips, len(right.work.route.merges), right.work.skipped) == ([], n - 1, []), written(rows)
    if "height" in line:
        wrong, step = rows.copy(), chance.randrange(n - 1)
        wrong[step, 2] *= 1.37
        assert checked(problem, written(wrong)).slips == [step + 1], written(wrong)
    farthest = np.unravel_index(problem.first.argmax(), (n, n))
    rest = [point for point in range(n) if point not in farthest]
    chain = [(*farthest, 1, 0), *((n + at, point, 1, 0) for at, point in enumerate(rest))]
    assert checked(problem, written(chain)).slips[0] == 1


@pytest.mark.parametrize(
    "text",
    [
        "| d | k | clusters |\n|-|-|-|\n| 1.5 | 4 | A, B, C, {D,E} |\n| 6 | 2 | {A,B,C},{D,E} |\n| LAST | 1 | ABCDE |",
        "Data: {A,B,C,D,E}\nD E 1.5\nClusters: A, B, C, (D,E)\nA B 2\nAB C 6\nh = 6: {A,B,C},{D,E}\nABC DE LAST\nABCDE",
        "D E 1.5; merge A, B and C at 6; {A,B,C},{D,E}: LAST",
        "k=3: {A,B},{C},{D,E}; k=2: {A,B,C},{D,E}; h=LAST: {A,B,C,D,E}",
        "Step 1: {D,E} at 1.5\nStep 2: {D,E}, {A,B} (2)\nStep 3: {D,E}, {A,B,C} (height 6)\n{A,B,C,D,E} at LAST",
        "1.5: A, B, C, D/E -> 2: A/B, C, D/E -> 6: A/B/C, D/E -> LAST: A/B/C/D/E",
        "<1.5,4,{{A},{B},{C},{D,E}}>, <6,2,{{A,B,C},{D,E}}>, <LAST,1,{{A,B,C,D,E}}>",
        'step,height,clusters\n1,1.5,"{A},{B},{C},{D,E}"\n2,6,"{A,B,C},{D,E}"\n3,LAST,"{A,B,C,D,E}"',
        "step;height;clusters\n1;1,5;{A},{B},{C},{D,E}\n2;６．０;{A,B,C},{D,E}\n3;LAST;{A,B,C,D,E}",
        "Step 1 (d = 1.5): A, B, C, DE\nStep 2 (d = 6): ABC, DE\nStep 3 (d = LAST): ABCDE",
        "D E 1.5 -> {A}, {B}, {C}, {D,E}\nA B 2\nAB C 6\n{A,B,C},{D,E} 6\nABC DE LAST",
        "D + E -> DE, d = 1.5; min = d(A,B) = 2, so merge A and B; AB and C are merged at 6; ABC DE LAST",
        "A, B, C, D, E\nD E 1.5; A B 2; AB C 6; ABC DE LAST",
    ],
)
@pytest.mark.parametrize("last", ["17.75", "16", "6"])
def test_levels_may_be_left_out_or_mixed_with_merges(text, last):
    work = checked(FIVE, text.replace("LAST", last))
    assert work.work.route.is_finished
    assert [last in work.work.lines[slip - 1].text for slip in work.slips] == [True] * (last != "17.75")


MERGES = [
    "{a} {b} {h}",
    "{a}, {b}: {h}",
    "{a} - {b} ({h})",
    "At {h}: {a}, {b}",
    "{a} | {b} | {h}",
    "{a} + {b} -> {both} at {h}",
    "({a},{b}) {h}",
]
SIDES = ["+".join, lambda group: "{" + ",".join(group) + "}", lambda group: group[0]]


@pytest.mark.parametrize("seed", range(210))
def test_a_merge_that_names_every_point_is_not_taken_for_a_level(seed):
    chance, line, side = random.Random(seed), MERGES[seed % len(MERGES)], SIDES[seed % len(SIDES)]
    n = chance.randint(2, 4)
    labels, places = list(chance.choice(["ABCD", "1234"]))[:n], chance.sample(range(7), n)
    problem, rows = of_points(places, labels, linkage="single"), linkage(np.c_[places].astype(float))
    title, between = (
        chance.choice(["", f"Points: {', '.join(labels)}\n"] if n > 2 else [""]),
        chance.choice(["\n", "; "]),
    )
    for error in (0, 20):
        clusters, lines = [[label] for label in labels], []
        for one, other, height, size in rows.astype(int):
            clusters.append(clusters[one] + clusters[other])
            names = {"a": side(clusters[one]), "b": side(clusters[other]), "both": side(clusters[-1])}
            lines.append(line.format(h=height + error * (size == n), **names))
        work = checked(problem, title + between.join(lines))
        assert work.work.route.is_finished and work.slips == [n - 1] * bool(error), lines


def test_numerals_in_a_list_of_levels_are_names():
    problem = of_points([0, 2, 7, 20], list("1234"), linkage="average")
    assert checked(problem, "2: {1,2},{3},{4}\n6: {1,2,3},{4}\n16: {1,2,3,4}").slips == [3]
    assert checked(problem, "1,2 | 3 | 4\n1,2 | 3,4\n1,2,3,4").slips == [2]
    assert checked(problem, "(12) 2; (123) 6; (1234) 16").slips == [3]
    assert checked(problem, "1 2 2; {1,2} 3 6; {1,2,3} {4} 17").slips == []


def test_one_cut_is_marked_by_the_merges_that_it_needs():
    assert checked(FIVE, "{A,B,C},{D,E}").slips == []
    assert checked(FIVE, "{A,B},{C,D,E}").slips == [3]


@pytest.mark.parametrize("line", ["{} {}, {} {} 7", "{} and {}, {} and {} at 7", "({} {}) ({} {}) 7"])
def test_a_grouping_that_a_merge_states_is_kept_even_if_it_is_wrong(line):
    four = of_points([0, 1, 5, 7])
    assert checked(four, line.format(*"ABCD")).slips == []
    assert checked(four, line.format(*"ACBD")).slips[0] == 1


def test_a_space_parts_groups_whose_commas_are_tight():
    four = of_points([0, 1, 5, 7])
    assert checked(four, "1: A,B C D\n2: A,B C,D").slips == []
    assert checked(four, "1: A B,C D\n2: A,D B,C").slips[0] == 1


@pytest.mark.parametrize("line", ["Final answer: 2 clusters", "Finally k = 2"])
def test_a_count_of_clusters_is_not_taken_for_the_last_height(line):
    with pytest.raises(Refusal, match="Line 3"):
        read_work(of_points([0, 1, 5, 7]), f"A B 1\nC D 2\n{line}")


def test_merges_that_names_imply_are_taken_closest_first():
    assert checked(of_points([0, 1, 5, 7]), "CD AB 7").slips == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("k=2: {A,B,C},{D,E}", ""),
        ("Cut at 5: AB, C, DE", ""),
        ("Cut at 6: AB, C, DE", ""),
        ("Cut at 6: ABC, DE", ""),
        ("For k = 2 the clusters are {D,E} and {A,B,C}", ""),
        ("Cut at 7: AB, C, DE", "A cut of this tree at 7 leaves A+B+C and D+E."),
        ("Cut at 5: ABC, DE", "A cut of this tree at 5 leaves A+B, C and D+E."),
        ("k=3: {A,B,C},{D,E}", "It lists 2 clusters, not 3."),
        ("k=2: {A,B},{C,D,E}", "It has A without C, but an earlier line merged them. After 3 merges you have A+B+C"),
        ("{A,B},{C,D},{D,E}", "It lists D twice."),
    ],
)
def test_a_cut_is_judged_by_the_works_own_tree(line, words):
    work = checked(FIVE, f"D E 1.5; A B 2; AB C 6; ABC DE 17.75\n{line}")
    assert (len(work.verdicts), work.slips) == (5, [5] if words else [])
    assert work.comment(4).startswith(words)


@pytest.mark.parametrize(
    "text",
    [
        "A | B | C | D | E -> AC | B | D | E -> AC | BD | E -> ABCD | E -> ABCDE",
        "1.5: {A},{B},{C},{D,E}\n2: {A,B},{C},{D,E}\n6: {A,B,C},{D}",
        "Height | Clusters\n1 | A, B, C, DE\n2 | AB, C, DE\n3 | ABC, DE",
        "{A,B},{C},{D,E}\n{A},{B,C},{D,E}",
    ],
)
def test_a_wrong_level_is_not_mended_by_the_merges_that_are_filled_in(text):
    assert checked(FIVE, text).slips


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("h=1: A,B,C,D,E; h=3: AB,C,DE; h=5: AB,C,DE; h=7: X; h=20: ABCDE", "ABC,DE", "AB,C,DE"),
        ("Threshold 3: AB, C, DE\nThreshold X: ABC, DE", "10", "5"),
        ("<1,5,{A,B,C,D,E}>\n<2,3,{{A,B},{C},{D,E}}>\n<X,2,{{A,B,C},{D,E}}>", "6", "3"),
        ("D E 1.5; A B 2; AB C 6; ABC DE 17.75; h = X: {A,B,C,D,E}", "17.7", "17.6"),
        ("cut at X: ABC, DE", "10", "4"),
        ("cut at 1: X", "A, B, C, D, E", "A, B, C, DE"),
        ("D E; A B; AB C; ABC DE; cut at X: AB, C, DE", "4", "7"),
        ("D E 0.75; A B 1; AB C 3; ABC DE 8.88; cut at X: ABC, DE", "4", "2"),
        ("D E 1.5; A B 2; AB C 6; ABC DE 17.75; Tree: X", "(((A,B),C),(D,E))", "(((A,C),B),(D,E))"),
        ("D E 1.5; A B 2; AB C 6; ABC DE 17.75; Final clusters: X", "{A,B,C} and {D,E}", "{A,B} and {C,D,E}"),
        ("D E 1.5; A B 2; AB C 6; Finally all merge at X.", "17.75", "16"),
        ("h=1.5: D, E; h=X: A, B", "2", "3"),
        ("U = {D,E} at 1.5; V = {A,B} at 2; W = V + C at 6; W + U at X", "17.75", "16"),
    ],
)
def test_thresholds_cuts_and_trees_are_marked_in_both_directions(text, right, wrong):
    good, bad = (checked(FIVE, text.replace("X", filling)) for filling in (right, wrong))
    assert (good.slips, good.work.skipped) == ([], [])
    assert len(bad.slips) == 1


def test_a_step_number_is_not_taken_for_a_height_that_is_missing():
    assert checked(FIVE, '1,1.5,"A | B | C | DE"\n2,,"AB | C | DE"\n3,6,"ABC | DE"').slips == []
    assert checked(FIVE, '1,,"A | B | C | DE"\n2,2,"AB | C | DE"\n3,16,"ABC | DE"').slips == [3]


def test_a_wrong_cut_does_not_send_the_learner_to_other_settings():
    assert not checked(FIVE, "D E 1.5; A B 2; AB C 6; ABC DE 17.75; k=2: AB, CDE").right_under


def test_words_after_the_finished_tree_do_not_refuse_it():
    assert checked(FIVE, "D E; A B; AB C; ABC DE\nCluster 1: A, B, C").work.skipped == ["Cluster 1: A, B, C"]


def test_work_past_a_limit_is_refused(run):
    many = of_points(list(range(61)), [f"p{point}" for point in range(61)])
    with pytest.raises(Refusal, match="up to 60 points"):
        read_work(many, ",".join(f"{{{label}}}" for label in many.labels))
    with pytest.raises(Refusal, match=r"Line \d+ of the work, 'Chapter"):
        read_work(FIVE, "Chapter 1\n" * 2000 + "D E 1.5")
    status, *said = run("check", "four-dots", "-", typed="A B 1 " * 400_000)
    assert status == 2 and "too long" in "".join(said)


def test_names_in_a_chain_are_not_taken_for_one_cluster():
    with pytest.raises(Refusal, match="more than two clusters"):
        read_work(FIVE, "AB -> CD -> ABCD -> ABCDE")


@pytest.mark.parametrize("line", ["A and B are closest", "A Q"])
def test_a_line_with_a_name_and_no_verdict_is_named(line):
    conclusion = checked(FIVE, f"D E 1.5\nNow a new row\n{line}").conclusion()
    assert conclusion.startswith("All that was marked is correct.") and f"not marked: '{line}'." in conclusion


@pytest.mark.parametrize("slip", range(4))
@pytest.mark.parametrize(
    "line", ["k = {k}: {groups}", "{k} clusters: {groups}", "<{height}, {k}, {groups}>", "{k} {height} {groups}"]
)
def test_a_wrong_count_beside_a_right_merge_is_the_only_slip(line, slip):
    rows = list(levels(FIVE.labels, linkage(FIVE.data.values, "average")))[1:]
    text = "\n".join(
        line.format(k=len(groups) + 3 * (at == slip), height=f"{height:g}", groups=GROUPS[0](groups))
        for at, (height, groups) in enumerate(rows)
    )
    (wrong,) = [verdict.words for verdict in checked(FIVE, text).verdicts if not verdict.credited]
    assert wrong.startswith(f"It lists {4 - slip} cluster")
    assert wrong.endswith(f"not {7 - slip}.")


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("k = 1: {A}, {B}, {C}, {D,E}", True),
        ("k = 1: {A}, {B}, {C}, {D,E}\nk = 2: {A,B}, {C}, {D,E}\nk = 3: {A,B,C}, {D,E}", True),
        ("Step 2 clusters: {A,B}, {C}, {D,E}", True),
        ("After merging 2 clusters: {A}, {B}, {C}, {D,E}", True),
        ("At distance 2 clusters are {A,B}, {C}, {D,E}", True),
        ("At distance 3 clusters are {A,B}, {C}, {D,E}", False),
        ("k = 3: {A,B}, {C}, {D,E}", True),
        ("k = 2: {A,B}, {C}, {D,E}", False),
    ],
)
def test_a_step_or_a_height_is_not_marked_as_a_count(text, passes):
    assert bool(checked(FIVE, text).slips) is not passes


@pytest.mark.parametrize("grouping", GROUPS)
@pytest.mark.parametrize("line", ["<{height}, {k}, {groups}>", "{k} {height} {groups}", "{groups} {height}"])
@pytest.mark.parametrize("first", [0, 1])
def test_a_numeral_that_fits_either_end_of_a_level_is_placed_by_the_other_lines(line, grouping, first):
    problem = of_points([0, 1, 4, 8, 20], list("12345"), linkage="single")
    rows = list(levels(problem.labels, linkage(problem.data.values)))[first:]
    text = "\n".join(line.format(height=f"{height:g}", k=len(row), groups=grouping(row)) for height, row in rows)
    assert (len(checked(problem, text).verdicts), checked(problem, text).slips) == (4, [])
    assert checked(problem, text.replace("12", "14")).slips == [4]


@pytest.mark.parametrize(
    "line",
    [
        "{groups} ({k} clusters)",
        "{groups} (k = {k})",
        "Step {step}: {groups}, k = {k}",
        "Level {step}: {groups} -> {k} clusters",
        "h = {height}: {groups} ({k} clusters)",
        "{groups} (height = {height}, {k} clusters)",
        "{groups} (k = {k}, h = {height})",
    ],
)
@pytest.mark.parametrize("labels", ["ABCDE", "12345"])
def test_a_count_and_a_height_may_follow_the_list(line, labels):
    problem = of_points([0, 2, 7, 20, 21.5], list(labels), linkage="average")
    rows = list(levels(labels, linkage(problem.data.values, "average")))
    for error in (0, 1):
        text = "\n".join(
            line.format(step=at, k=len(row) + error * (at == 3), height=f"{height:g}", groups=GROUPS[0](row))
            for at, (height, row) in enumerate(rows)
        )
        work = checked(problem, text)
        assert work.work.route.is_finished and not work.work.skipped
        assert [work.comment(slip - 1) for slip in work.slips] == ["It lists 2 clusters, not 3."] * error
        assert len({line.text for line in work.work.lines}) == len(work.work.lines)


def test_a_metric_under_which_everything_ties_does_not_excuse_a_wrong_merge():
    work = checked(FIVE, "D E; A B; C DE; AB CDE")
    assert (work.slips, work.other_settings()) == ([3], "")


@pytest.mark.parametrize("line", ["{{D,E}}, {{A}}, {{B}}, {{C}} {}", "D E 1.5\nCut at {}: AB, C, DE"])
def test_a_height_too_large_to_be_a_number_is_refused(line):
    with pytest.raises(Refusal):
        checked(FIVE, line.format("1" * 150))
