import pytest

from tests.driving import LARGE, running
from tests.problems import bundled, of_points, scattered
from tutor.app.compare import CompareScreen
from tutor.app.cut import CutScreen
from tutor.app.present import presenting
from tutor.app.replay import replay_screen


def replay(problem, **options):
    return running(lambda: replay_screen(problem), **options)


async def test_a_newcomer_reaches_a_replay_in_two_keys():
    async with running() as user:
        await user.press("enter", "enter")
        user.sees("five-points", "Distance sheet", "Press →")


async def test_arrows_go_through_find_merge_and_update_and_back():
    async with replay(bundled("five-points")) as user:
        await user.press("right")
        user.sees("FIND", "<2>", "A tie!", "complete · euclidean")
        await user.press("right")
        user.sees("MERGE", "▸A", "▸B", "join at height 2")
        await user.press("right", "pagedown", "pagedown")
        user.sees("merge 3 of 4", "»C+D+E", "max(10, 16) = 16", "½·10 + ½·16 + ½·|10 − 16| = 16", "farthest members")
        await user.press("left", "left", "left", "end")
        user.sees("the tree is complete")
        await user.press("j", "2", "enter")
        user.sees("merge 2 of 4 FIND")
        await user.press("home")
        user.sees("starts as its own cluster")


async def test_every_panel_is_a_tab_when_small_and_in_view_when_large():
    async with replay(bundled("five-points")) as user:
        await user.press("j", "3", "enter", "tab")
        user.sees("Distance sheet", "came from", "ward 8.08 ◂ 11.31")
        await user.pilot.resize_terminal(*LARGE)
        await user.pilot.pause()
        user.sees("Tree", "Points", "Merges (Z)", "single 6 ◂ 6 ◂ 14", "17.32")


async def test_a_cell_chosen_by_key_or_mouse_shows_where_it_came_from():
    async with replay(bundled("warehouses")) as user:
        await user.press("down")
        user.sees("(1.3 − 1)² + (0.9 − 1.1)²", "0.09 + 0.04 = 0.13", "√0.13 = 0.36")
        await user.click("0.71", row="W3")
        user.sees("Where d(W3, W2) came from")
        await user.press("shift+down")
        user.sees("Where d(W4, W2) came from")


async def test_ward_shows_centroids_and_sse_before_and_after_at_80_by_24():
    async with replay(bundled("unequal-sizes", linkage="ward")) as user:
        await user.press("right", "right", "right", "pagedown")
        user.sees("1 and 7 become 3", "26 − (2 + 0) = 24", "= 20.82")


async def test_settings_change_in_place():
    async with replay(bundled("four-dots")) as user:
        await user.press("end", "l")
        user.sees("average", "the last at 5.5")
        await user.press("h")
        user.sees("halved heights", "the last at 2.75")
        await user.press("m")
        user.sees("manhattan")


async def test_ties_and_what_ifs_say_what_becomes_of_the_tree():
    async with replay(bundled("tie")) as user:
        await user.press("right", "t")
        user.sees("B and C merge here. The tree changes!")
        await user.press("u", "w", *"a z", "enter")
        user.sees("No point is called 'z'", "a z")
        await user.press("backspace", "d", "enter", "right", "left")
        user.sees("What if A and D merged, at 7?")


async def test_autoplay_runs_to_the_end_at_the_chosen_speed():
    async with replay(bundled("four-dots")) as user:
        await user.press(*["plus"] * 4)
        user.sees("30 steps a second")
        await user.press("space")
        for _ in range(200):
            if "complete:" in user.text:
                break
            await user.pilot.pause(0.05)
        user.sees("the tree is complete")


async def test_a_long_sheet_follows_the_action_and_its_candidates_arrive_later():
    problem = scattered(400)
    async with replay(problem, size=LARGE) as user:
        await user.press("j", *"150", "enter")
        await user.wait()
        worker_text = problem.numbers(149).text(problem.tree.heights[149])
        user.sees(f"<{worker_text}>", "would merge")
        await user.press("l")
        await user.wait()
        user.sees("average · euclidean")


async def test_long_work_shows_progress_and_escape_cancels_it():
    async with replay(scattered(400)) as user:
        user.app.screen.attempt(lambda: user.app.screen.change("linkage"))
        assert "esc cancels" in user.app.screen.job.status
        user.app.screen.press("escape")
        await user.wait()
        user.sees("Cancelled", "complete · euclidean")


@pytest.mark.parametrize("palette", ["dark", "light"])
async def test_awkward_labels_stay_text_and_every_cue_survives_without_colour(palette, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with replay(of_points([1, 2, 6, 8], ["a[/]", "[b]", "東京", "=1"]), palette=palette) as user:
        await user.press("right", "right", "right")
        user.sees("»a[/]+[b]", "▸a[/]", "[5]", "[b]● 東京")
        await user.press("o")
        user.sees("東京 ○", "[b] ●")
        await user.press("question_mark")
        user.sees("What you see", "Step on")


async def test_keys_typed_ahead_of_a_box_reach_it():
    async with replay(bundled("us-arrests")) as user:
        await user.type("j30\n")
        user.sees("merge 30 of 49")


async def test_an_inversion_is_drawn_and_said():
    async with replay(bundled("inversion", linkage="centroid")) as user:
        await user.press("end", "left")
        user.sees("An inversion", "9 ↩")


async def test_diana_moves_one_object_at_a_time():
    async with replay(bundled("five-divisive", divisive=True)) as user:
        await user.press("right", "right")
        user.sees("b gains most", "b 7.33 2 5.33 ◂")
        await user.press("right")
        user.sees("splits at 10 into {a, b} and {c, d, e}")


async def test_a_presentation_hides_each_answer_until_the_next_key():
    async with running(lambda: presenting(bundled("unequal-sizes", linkage="average"))) as user:
        await user.press("pagedown")
        user.sees("Which two clusters merge next?")
        assert "<2>" not in user.text
        await user.press("pagedown")
        user.sees("<2>")
        await user.press(*["pagedown"] * 5)
        user.sees("What is d(A+B, D)")
        assert "19" not in user.text
        await user.press("pagedown")
        user.sees("= 19")
        await user.press("pageup")
        assert "19" not in user.text


async def test_the_cut_moves_by_key_and_mouse_and_describes_its_groups():
    async with running(lambda: CutScreen(bundled("five-points")), LARGE) as user:
        user.sees("k = 2", "C, D, E", "13.33↑", "◂ jump", "Best by SSE of all 15 partitions")
        await user.press("up", "up")
        user.sees("no horizontal line gives this cut")
        await user.press("j", *"12", "enter", *["left"] * 11)
        user.sees("3 clusters")
        await user.click("╯16")
        user.sees("1 cluster")
        await user.click("k=2")
        user.sees("2 clusters")


async def test_scaling_and_a_new_point_say_who_changes_group():
    async with running(lambda: CutScreen(bundled("loud-column")), LARGE) as user:
        user.sees("savings drowns the rest")
        await user.press("k", "2", "enter", "s")
        user.sees("A and F change group", "50.0%")
        await user.press("a")
        await user.answer("G 200 500")
        user.sees("G is in group 2", "change group")


async def test_the_comparison_shows_chaining_scores_and_the_cophenetic_sheet():
    async with running(lambda: CompareScreen(bundled("bridge"))) as user:
        await user.wait()
        user.sees("first part at merge", "165 + 1", "83 + 83")
        await user.press("right", "right")
        user.sees("ward 0.9383 0.7832▲ 1415.69▲")
        await user.press("right", "right")
        user.sees("Distance sheet", "Cophenetic sheet")


async def test_each_candidate_is_measured_on_the_points_by_key_or_click():
    async with replay(bundled("five-points"), size=LARGE) as user:
        await user.press("end", "left", "left")
        user.sees("the farthest pair: A and E")
        await user.press("y")
        user.sees("Average linkage would put A+B and C+D+E at 10.33", "all 6 cross lines", "complete · euclidean")
        await user.click("6 ◂", row="single")
        user.sees("Single linkage would put", "the nearest pair: B and C")


async def test_the_presenter_changes_linkage_with_the_replays_keys():
    async with running(lambda: presenting(bundled("four-dots"))) as user:
        await user.press("end", "l")
        user.sees("average")
        await user.press("L")
        user.sees("complete")


async def test_the_presenters_empty_tree_has_an_axis_on_the_scale_of_the_data():
    async with running(lambda: presenting(bundled("five-bacteria"))) as user:
        await user.press("pagedown")
        user.sees("Which two clusters merge next?", "20┤")
