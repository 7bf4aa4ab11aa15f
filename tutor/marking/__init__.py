"""Reading an answer and judging it: rounding, mistakes and verdicts."""
