"""What a learner has done: answers, finished lessons, where they stopped, and what is due."""

import json
import time
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from tutor.course.store import Statement, Store, progress_path
from tutor.quiz.skills import SKILLS

if TYPE_CHECKING:  # the home screen does not pay for importing the marker
    from tutor.quiz.work import Outcome, Work

_READ = "only read: "
_RECENT = 10
_ENOUGH = 5
_RECENT_MISTAKES = 200
_STILL_REMEMBERED = 12 * 3600


class Bookmark(NamedTuple):
    item: str
    page: str
    work: dict[str, Any] | None
    moves: list[str]
    """In place of the work, if format version 1 saved it."""


class Unfinished(NamedTuple):
    """A quiz, an exam, an assignment or a typed table that can be gone on with."""

    key: str
    title: str
    at: float


class Progress:
    """Lessons and places belong to a course; mastery belongs to the learner, whichever course earned it."""

    def __init__(self, course: str = "", store: Store | None = None) -> None:
        self.course, self.store = course, store or Store(progress_path())

    def save(self, item: str, outcomes: Sequence[Outcome], *also: Statement) -> None:
        """The answers, and whatever else they changed, in one transaction."""
        if statements := [*(self._answer(item, outcome) for outcome in outcomes), *also]:
            self.store.write(statements)

    def _answer(self, item: str, outcome: Outcome) -> Statement:
        now, question = time.time(), f"{self.course}/{item}/{outcome.stage}/{outcome.question.prompt}"
        # Going back to type in an answer that has just been shown proves nothing.
        seen = self.store.read(
            "SELECT 1 FROM (SELECT * FROM answers ORDER BY id DESC LIMIT 500) WHERE revealed AND question = ? "
            "AND at > ?",
            question,
            now - _STILL_REMEMBERED,
        )
        mastery = 0.0 if seen else outcome.mastery
        row = (now, question, outcome.skill, mastery, outcome.revealed, " ".join(outcome.mistakes))
        return "INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?, ?)", row

    def bookmarking(self, item: str, work: Work | None) -> Statement:
        if work is None:
            return "DELETE FROM places WHERE course = ? AND item = ?", (self.course, item)
        row = (self.course, item, work.stage, time.time(), json.dumps(work.as_json()))
        return "REPLACE INTO places VALUES (?, ?, ?, '[]', ?, ?)", row

    def finishing(self, item: str, *, is_passed: bool) -> list[Statement]:
        """A lesson that has once been passed stays so."""
        row = "INSERT OR IGNORE INTO finished VALUES (?, ?, ?)"
        changes: list[Statement] = [(row, (self.course, item, time.time()))]
        if is_passed:
            changes.append(("DELETE FROM finished WHERE course = ? AND item = ?", (self.course, _READ + item)))
        elif item not in self.finished():
            changes.append((row, (self.course, _READ + item, time.time())))
        return changes

    def keeping(self, key: str, title: str, work: object) -> Statement:
        return "REPLACE INTO unfinished VALUES (?, ?, ?, ?, ?)", (
            self.course,
            key,
            title,
            json.dumps(work),
            time.time(),
        )

    def keeping_recipe(self, key: str, recipe: object) -> Statement:
        return "REPLACE INTO recipes VALUES (?, ?, ?)", (self.course, key, json.dumps(recipe))

    def forgetting(self, key: str, tables: Sequence[str] = ("unfinished", "recipes")) -> list[Statement]:
        return [(f"DELETE FROM {table} WHERE course = ? AND key = ?", (self.course, key)) for table in tables]

    def unfinished(self) -> list[Unfinished]:
        """The latest first."""
        rows = self.store.read("SELECT key, title, at FROM unfinished WHERE course = ? ORDER BY at DESC", self.course)
        return [Unfinished(*row) for row in rows]

    def kept(self, key: str) -> Any:
        return self._json("SELECT work FROM unfinished WHERE course = ? AND key = ?", key)

    def recipe(self, key: str) -> Any:
        return self._json("SELECT recipe FROM recipes WHERE course = ? AND key = ?", key)

    def _json(self, query: str, key: str) -> Any:
        return next((json.loads(text) for (text,) in self.store.read(query, self.course, key)), None)

    def finished(self) -> set[str]:
        return {item for item in self._finished_rows() if not item.startswith(_READ)}

    def only_read(self) -> set[str]:
        """Finished lessons whose check was shown and not answered."""
        return {item.removeprefix(_READ) for item in self._finished_rows() if item.startswith(_READ)}

    def _finished_rows(self) -> set[str]:
        return {item for (item,) in self.store.read("SELECT item FROM finished WHERE course = ?", self.course)}

    def bookmarks(self) -> list[Bookmark]:
        """The latest first."""
        rows = self.store.read(
            "SELECT item, page, work, moves FROM places WHERE course = ? ORDER BY at DESC", self.course
        )
        return [Bookmark(item, page, json.loads(work or "null"), json.loads(moves)) for item, page, work, moves in rows]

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
        self.store.write(
            [
                (f"DELETE FROM {table}", ())
                for table in ("answers", "finished", "places", "reviews", "unfinished", "recipes")
            ]
        )
