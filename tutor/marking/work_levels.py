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
    if any(listing.has_loose_numerals for listing in found.values()):
        found = _laid_out_alike(labels, found)
    last = next(reversed(found), "")
    # One list of all the points is a level if what follows it is one, and otherwise a title.
    second = found.get(statements[1]) if len(statements) > 1 else None
    opening = statements[0] if second and second.is_whole and len(second.groups) > 2 else ""
    whole = sum(
        one.is_whole and (len(one.groups) > 1 or text == opening)
        for text, one in found.items()
        if not (text == last and _may_be_a_last_merge(one))
    )
    return {
        text: listing
        for text, listing in found.items()
        if not listing.has_loose_numerals or (listing.is_whole and whole > 1)
    }


def _laid_out_alike(labels: Sequence[str], found: dict[str, Listing]) -> dict[str, Listing]:
    """Lines that can be read two ways end as those do that cannot. One alone may be a merge."""
    other = {text: listing_in(labels, text, ends_in_name=True) or one for text, one in found.items()}
    certain = [
        one.ends_in_number for text, one in found.items() if one.is_whole and len(one.groups) > 1 and one == other[text]
    ]
    return other if len(certain) > 1 and not any(certain) else found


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
        self._columns = {width: self._columns_of(width) for width in widths}
        counts = [listing.clusters for listing in whole if listing.clusters]
        changes = [after - before for before, after in pairwise(counts)]
        self._k_is_the_step = counts == [1] or 2 * changes.count(1) > len(changes)  # as in some books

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
                is_miscounted = listing.is_whole and listing.clusters not in (0, len(groups))
                pair = work.join(groups)
                merge = f"(merge {work.name(pair[0])}, {work.name(pair[1])}{listing.height and ' at '}{listing.height})"
                work.add("merge", pair, listing.height, statement)
                self._entered += 1
                is_a_cut = bool(fault_in_brackets(work, listing)) or (is_miscounted and not self._k_is_the_step)
                if is_a_cut:  # the line itself gets the other verdict
                    work.lines[-1] = work.lines[-1]._replace(text=merge)
        if is_a_cut and (work.route.merges or not listing.is_whole or listing.height.strip("0.,")):
            self._cuts.append((len(work.lines), statement, listing))
        return True

    def _as_meant(self, statement: str) -> Listing:
        """One list of all the points, with more work to come, shows them before any has merged."""
        listing, route = self._listings[statement], self._work.route
        height, count = ("" if at is None else listing.bare[at] for at in self._columns[len(listing.bare)])
        height, clusters = listing.height or height, listing.clusters or (int(count) if count.isdigit() else 0)
        listing = listing._replace(height=height, clusters=clusters, is_cut=listing.is_cut or self._are_thresholds)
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

    def _columns_of(self, width: int) -> tuple[int | None, int | None]:
        """Among lines with so many bare numbers, the column of heights, and any that counts clusters with a slip."""
        rows = {at: row for at, row in enumerate(self._listings.values()) if len(row.bare) == width}
        is_alone = len(rows) == 1 and all(len(row.bare) <= width for row in self._listings.values())
        unexplained, miscounting = [], None
        for column in range(width):
            numbers = {at: readings(row.bare[column])[0].value for at, row in rows.items()}
            counts_lines = any(  # its own rows, or all the rows where some lack a number
                {number - at for at, number in places} in ({-1}, {0}, {1})
                for places in (enumerate(numbers.values()), numbers.items())
            )
            miscounts = sum(number != self._count_in(at, rows[at]) for at, number in numbers.items())
            if is_alone or (miscounts and not (counts_lines and self._lines_are_counted)):
                unexplained.append(column)
                miscounting = column if 2 * miscounts < len(rows) else miscounting
        if len(unexplained) < 2:
            miscounting = None
        return next((column for column in unexplained if column != miscounting), None), miscounting

    def _count_in(self, at: int, row: Listing) -> int:
        """A first line that is one list of all the points shows them apart."""
        n = self._work.route.n
        return n if at == 0 and len(row.groups) == 1 else len(row.groups) + n - sum(map(len, row.groups))
