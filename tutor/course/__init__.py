"""Lessons, practice, saved progress and hand-ins."""
