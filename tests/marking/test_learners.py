"""A short run of the benchmark's simulated learners."""

from collections import Counter

from tests import trials


def test_a_learner_who_works_correctly_is_never_marked_wrong():
    assert [complaint for seed in [*range(140), 6170] for complaint in trials.right_papers(seed)[1]] == []


def test_a_number_well_out_is_never_passed_in_silence():
    tried, silent, credited = map(sum, zip(*map(trials.far_out_numbers, range(200)), strict=True))
    assert tried > 150 and silent < 0.01 * tried and credited < 0.1 * tried


def test_a_learner_with_one_mistake_is_always_caught_and_it_is_named():
    totals = Counter()
    for seed in range(21):
        for (_, what), count in trials.mistaken_papers(seed).items():
            totals[what] += count
    assert totals["made"] == totals["caught"] > 200
    assert totals["alone"] > 0.95 * totals["made"] and totals["alone at once"] > 0.85 * totals["made"]


def test_random_wrong_numbers_are_seldom_given_a_name_as_fact():
    tried, named = map(sum, zip(*map(trials.random_numbers_named, range(140)), strict=True))
    assert named < 0.01 * tried


def test_a_books_method_is_always_found_and_random_heights_fit_none():
    found = [trials.identified(seed) for seed in range(42)]
    assert [complaint for complaint, _ in found if complaint] == [] and not any(stray for _, stray in found)
