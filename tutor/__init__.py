"""Linkage Tutor: hierarchical clustering, one merge at a time."""
