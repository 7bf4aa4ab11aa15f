"""Rosters, packs, assignments, hand-ins and grading."""
