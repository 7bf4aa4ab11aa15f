"""What a learner has done: answers, finished lessons, where they stopped, and what is due."""

import json
import time
from collections import Counter
from typing import NamedTuple

from tutor.course.store import Statement, Store, progress_path
from tutor.quiz.questions import SKILLS
from tutor.quiz.sitting import Outcome

_RECENT = 10
_ENOUGH = 5
_RECENT_MISTAKES = 200
_STILL_REMEMBERED = 12 * 3600


class Bookmark(NamedTuple):
    item: str
    page: str
    moves: list[str]


class Progress:
    """Lessons and places belong to a course; mastery belongs to the learner, whichever course earned it."""

    def __init__(self, course: str = "", store: Store | None = None) -> None:
        self.course, self.store = course, store or Store(progress_path())

    def save(
        self, item: str, outcome: Outcome | None, bookmark: Bookmark | None = None, *, finished: bool = False
    ) -> None:
        now = time.time()
        statements: list[Statement] = []
        if outcome:
            question = f"{self.course}/{item}/{outcome.stage}/{outcome.prompt}"
            # Going back to type in an answer that has just been shown proves nothing.
            seen = self.store.read(
                "SELECT 1 FROM (SELECT * FROM answers ORDER BY id DESC LIMIT 500) WHERE revealed AND question = ? "
                "AND at > ?",
                question,
                now - _STILL_REMEMBERED,
            )
            row = (
                now,
                question,
                outcome.skill,
                0.0 if seen else outcome.mastery,
                outcome.revealed,
                " ".join(outcome.mistakes),
            )
            statements.append(("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?, ?)", row))
        if bookmark:
            statements.append(
                (
                    "REPLACE INTO places VALUES (?, ?, ?, ?, ?)",
                    (self.course, item, bookmark.page, json.dumps(bookmark.moves), now),
                )
            )
        elif ":" in item:
            statements.append(("DELETE FROM places WHERE course = ? AND item = ?", (self.course, item)))
        if finished:
            statements.append(("INSERT OR IGNORE INTO finished VALUES (?, ?, ?)", (self.course, item, now)))
        if statements:
            self.store.write(statements)

    def finished(self) -> set[str]:
        return {item for (item,) in self.store.read("SELECT item FROM finished WHERE course = ?", self.course)}

    def bookmarks(self) -> list[Bookmark]:
        """The latest first."""
        rows = self.store.read("SELECT item, page, moves FROM places WHERE course = ? ORDER BY at DESC", self.course)
        return [Bookmark(item, page, json.loads(moves)) for item, page, moves in rows]

    def mastery(self) -> dict[str, float]:
        """For each skill that has been tried: the mean of the last ten answers, out of at least five."""
        query = "SELECT mastery FROM answers WHERE skill = ? ORDER BY id DESC LIMIT ?"
        recent = {skill: [mark for (mark,) in self.store.read(query, skill, _RECENT)] for skill in SKILLS}
        return {skill: sum(marks) / max(_ENOUGH, len(marks)) for skill, marks in recent.items() if marks}

    def mistakes(self) -> Counter[str]:
        rows = self.store.read("SELECT mistakes FROM answers ORDER BY id DESC LIMIT ?", _RECENT_MISTAKES)
        return Counter(mistake for (mistakes,) in rows for mistake in mistakes.split())

    def due(self) -> dict[str, float]:
        """When each card or skill that has been practised should come round again."""
        return dict(self.store.read("SELECT item, due FROM reviews WHERE course = ?", self.course))

    def review(self, item: str, mastery: float) -> None:
        from fsrs import Card, Rating, Scheduler  # only practice pays for this import

        saved = self.store.read("SELECT card FROM reviews WHERE course = ? AND item = ?", self.course, item)
        rating = Rating.Good if mastery == 1 else Rating.Hard if mastery else Rating.Again
        card, _ = Scheduler().review_card(Card.from_dict(json.loads(saved[0][0])) if saved else Card(), rating)
        row = (self.course, item, json.dumps(card.to_dict()), card.due.timestamp())
        self.store.write([("REPLACE INTO reviews VALUES (?, ?, ?, ?)", row)])

    def reset(self) -> None:
        self.store.write([(f"DELETE FROM {table}", ()) for table in ("answers", "finished", "places", "reviews")])
