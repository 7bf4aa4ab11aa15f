"""Finding the cells in a file or in pasted text."""
