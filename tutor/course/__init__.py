"""Lessons, practice and saved progress."""
