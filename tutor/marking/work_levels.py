"""Work that lists the clusters at each level, entered as the merges that it leaves unsaid."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tutor.marking.cut_lines import fault_in_groups, verdict_on_cut
from tutor.marking.listings import COUNT_WORD, HEIGHT_WORD, Listing, listing_in
from tutor.marking.typed_numbers import readings
from tutor.marking.written_work import Placed, WrittenWork


class Levels:
    """Two groups may be a level or the sides of a merge, so each line is read in the light of the others."""

    def __init__(self, work: WrittenWork, statements: Sequence[str]) -> None:
        self._work, self._entered = work, 0
        self._cuts: list[tuple[int, str, Listing]] = []
        found = {text: listing for text in statements if (listing := listing_in(work.problem.labels, text))}
        whole = [listing for listing in found.values() if listing.is_whole]
        self._listings = {
            text: listing
            for text, listing in found.items()
            if not listing.has_loose_numerals or (listing.is_whole and len(whole) > (1 if "{" in text else 2))
        }
        self._are_listed = any(one.is_whole and len(one.groups) != 2 for one in self._listings.values())
        self._last_numbered = next((text for text in reversed(statements) if re.search("[0-9]", text)), "")
        heading = "" if statements[:1] == list(found)[:1] else statements[0]
        self._is_headed_height = re.search(HEIGHT_WORD, heading) and not re.search(COUNT_WORD, heading)
        widths = {len(listing.bare) for listing in self._listings.values()}
        self._height_columns = {width: self._height_column(width) for width in widths}

    def __contains__(self, statement: str) -> bool:
        return statement in self._listings

    def enter(self, statement: str) -> bool:
        """Whether it is a level."""
        if (listing := self._listings.get(statement)) is None:
            return False
        work, route = self._work, self._work.route
        height = listing.height or self._bare_height(listing)
        groups = [list(dict.fromkeys(map(route.holder, group))) for group in listing.groups]
        unsaid = sum(len(group) - 1 for group in groups)
        if len(groups) <= 2 and self._is_a_merge(statement, height, unsaid):
            del self._listings[statement]
            return False
        if not unsaid or fault_in_groups(work, listing, len(route.merges)):
            if route.merges or not listing.is_whole:
                self._cuts.append((len(work.lines), statement, listing._replace(height=height)))
        elif len(groups) > 1 or unsaid == 1 or height.strip("0.,") or self._is_levels_alone:  # or it names the data
            work.add("merge", work.join(groups), "" if listing.is_cut else height, statement)
            self._entered += 1
            if listing.is_cut:
                self._cuts.append((len(work.lines), statement, listing._replace(height=height)))
        return True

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

    def _is_a_merge(self, statement: str, height: str, unsaid: int) -> bool:
        listing, route = self._listings[statement], self._work.route
        if not listing.is_whole:  # lone points may be left out, in a list that begins so
            opens_a_list = not route.merges and len(listing.groups) == 1
            return not unsaid or not (opens_a_list or self._is_levels_alone)
        if len(listing.groups) == 1 or route.is_finished or listing.is_cut or listing.clusters:
            return False
        if not height:
            return not self._are_listed and not self._is_levels_alone and bool(self._work.lines)
        if unsaid:
            return not self._is_levels_alone and (not self._are_listed or bool(route.merges))
        if statement == self._last_numbered:
            return height != self._last_height or (listing.ends_in_number and not self._is_levels_alone)
        return height != self._last_height and not self._is_levels_alone

    def _bare_height(self, listing: Listing) -> str:
        column = self._height_columns[len(listing.bare)]
        return "" if column is None else listing.bare[column]

    def _height_column(self, width: int) -> int | None:
        """Among lines with so many bare numbers, the first column that does not merely count lines or clusters."""
        rows = [row for row in self._listings.values() if len(row.bare) == width]
        for column in range(width):
            numbers = [readings(row.bare[column])[0].value for row in rows]
            counts_lines = numbers[0] <= 1 and all(after - before == 1 for before, after in pairwise(numbers))
            counts_clusters = numbers[1:] == [len(row.groups) for row in rows[1:]]
            if len(rows) == 1 or self._is_headed_height or not (counts_lines or counts_clusters):
                return column
        return None
