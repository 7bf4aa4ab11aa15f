"""Worked steps, questions, marking, mistakes and the problem generator."""
