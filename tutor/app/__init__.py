"""Textual screens and widgets: keys in, views out, no mathematics."""
