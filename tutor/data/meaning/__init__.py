"""Deciding what a grid's cells are: points or a matrix, labels or measurements."""
