"""Work that lists the clusters at each level, entered as the merges that it leaves unsaid."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from tutor.marking.cut_lines import fault_in_brackets, fault_in_groups, verdict_on_cut
from tutor.marking.listings import HEIGHT_WORD, STEP_WORD, Listing, listing_in
from tutor.marking.typed_numbers import readings
from tutor.marking.written_work import Placed, WrittenWork


def listings_among(labels: Sequence[str], statements: Sequence[str]) -> dict[str, Listing]:
    """A numeral outside brackets may be a height, so one such line that names every point proves nothing."""
    found = {text: listing for text in statements if (listing := listing_in(labels, text))}
    whole = sum(one.is_whole and len(one.groups) > 1 and not _may_be_a_last_merge(one) for one in found.values())
    return {
        text: listing
        for text, listing in found.items()
        if not listing.has_loose_numerals or (listing.is_whole and whole > 1)
    }


def _may_be_a_last_merge(listing: Listing) -> bool:
    return len(listing.groups) == 2 and listing.ends_in_number


def are_plainly_levels(listings: Sequence[Listing]) -> bool:
    """Whether one of them cannot be a merge: a cut, three groups, or an earlier group again beside a new one."""
    return any(one.is_cut or one.clusters or len(one.groups) > 2 for one in listings) or any(
        len(before.groups) == 1 and before.groups[0] in after.groups and min(map(len, after.groups)) > 1
        for before, after in pairwise(listings[:2])
    )


class Levels:
    """Two groups may be a level or the sides of a merge, so each line is read in the light of the others."""

    def __init__(self, work: WrittenWork, statements: Sequence[str], listings: Mapping[str, Listing]) -> None:
        self._work, self._listings, self._entered, self._has_begun = work, dict(listings), 0, False
        self._cuts: list[tuple[int, str, Listing]] = []
        whole = [listing for listing in listings.values() if listing.is_whole]
        self._are_listed = any(len(listing.groups) != 2 for listing in whole)
        self._last_numbered = next((text for text in reversed(statements) if re.search("[0-9]", text)), "")
        # A level that stands twice among nothing but levels shows that the heights are thresholds, and not merges'.
        is_repeated = any(one.groups == other.groups for one, other in pairwise(whole))
        self._are_thresholds = is_repeated and len(statements) - len(whole) <= 1 and len(whole) > 2
        first = statements[0] if statements else ""
        is_headed = first not in listings and re.search(HEIGHT_WORD, first) and not re.search(STEP_WORD, first)
        self._lines_are_counted = not (is_headed or self._are_thresholds or first.startswith("<"))
        widths = {len(listing.bare) for listing in self._listings.values()}
        self._height_columns = {width: self._height_column(width) for width in widths}

    def __contains__(self, statement: str) -> bool:
        return statement in self._listings

    def enter(self, statement: str) -> bool:
        """Whether it is a level."""
        if statement not in self._listings:
            return False
        work, listing = self._work, self._as_meant(statement)
        groups = [work.route.holders(group) for group in listing.groups]
        unsaid = sum(len(group) - 1 for group in groups)
        if len(groups) <= 2 and self._is_a_merge(statement, listing, unsaid):
            del self._listings[statement]
            return False
        self._has_begun, is_a_cut = True, True
        if unsaid and not fault_in_groups(work, listing, len(work.route.merges)):
            if listing.is_cut:
                work.imply(work.join(groups))
            else:
                work.add("merge", work.join(groups), listing.height, statement)
                self._entered += 1
                is_a_cut = bool(fault_in_brackets(work, listing))
        if is_a_cut and (work.route.merges or not listing.is_whole or listing.height.strip("0.,")):
            self._cuts.append((len(work.lines), statement, listing))
        return True

    def _as_meant(self, statement: str) -> Listing:
        """One list of all the points, with more work to come, shows them before any has merged."""
        listing, route = self._listings[statement], self._work.route
        height = listing.height or self._bare_height(listing)
        listing = listing._replace(height=height, is_cut=listing.is_cut or self._are_thresholds)
        if listing.is_whole and len(listing.groups) == 1 and len(route.clusters) > 2 and not listing.inner:
            is_the_end = statement == self._last_numbered and height.strip("0.,") and not listing.is_cut
            if not is_the_end and not (route.merges and (height or self._is_levels_alone)):
                return listing._replace(groups=[[point] for point in range(route.n)], clusters=0)
        return listing

    def judge_cuts(self) -> None:
        """A level that makes no merge is a cut of their own tree, so it waits until all the merges are known."""
        work = self._work
        cuts = [
            (at, statement, verdict_on_cut(work, listing, sum(bool(line.choice) for line in work.lines[:at])))
            for at, statement, listing in self._cuts
        ]
        work.skipped += [statement[:40] for _, statement, verdict in cuts if not verdict]
        for at, statement, verdict in reversed(cuts):
            if verdict:
                work.lines.insert(at, Placed(statement, (0, 0), "", "", verdict=verdict))

    @property
    def _is_levels_alone(self) -> bool:
        return 0 < self._entered == sum(bool(line.choice) and not line.is_implied for line in self._work.lines)

    @property
    def _last_height(self) -> str:
        return next((self._work.paper.get(line.number, "") for line in self._work.lines[::-1] if line.choice), "")

    def _is_a_merge(self, statement: str, listing: Listing, unsaid: int) -> bool:
        height, route = listing.height, self._work.route
        if not listing.is_whole:  # lone points may be left out, in a list that begins so
            opens_a_list = not route.merges and len(listing.groups) == 1
            return not unsaid or not (opens_a_list or self._is_levels_alone)
        if len(listing.groups) == 1 or route.is_finished or listing.is_cut or listing.clusters:
            return False
        if not height:
            return not self._has_begun and bool(self._work.lines)
        if unsaid:
            return listing.ends_in_number and not self._is_levels_alone and (not self._are_listed or bool(route.merges))
        if statement == self._last_numbered:
            return height != self._last_height or (listing.ends_in_number and not self._is_levels_alone)
        return height != self._last_height and not self._is_levels_alone

    def _bare_height(self, listing: Listing) -> str:
        column = self._height_columns[len(listing.bare)]
        return "" if column is None else listing.bare[column]

    def _height_column(self, width: int) -> int | None:
        """Among lines with so many bare numbers, the first column that does not merely count lines or clusters."""
        rows = {at: row for at, row in enumerate(self._listings.values()) if len(row.bare) == width}
        is_alone = len(rows) == 1 and all(len(row.bare) <= width for row in self._listings.values())
        for column in range(width):
            numbers = {at: readings(row.bare[column])[0].value for at, row in rows.items()}
            counts_lines = any(  # its own rows, or all the rows where some lack a number
                {number - at for at, number in places} in ({-1}, {0}, {1})
                for places in (enumerate(numbers.values()), numbers.items())
            )
            counts_clusters = all(number == len(rows[at].groups) for at, number in list(numbers.items())[1:])
            if is_alone or not (counts_clusters or (counts_lines and self._lines_are_counted)):
                return column
        return None
