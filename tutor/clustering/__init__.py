"""Metrics, scaling, linkages, history, divisive splits, cuts and scores."""
