"""Bundled content: datasets, lessons, exercises and cards."""
