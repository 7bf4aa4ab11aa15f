"""Problems, figures, working, replays, cuts and comparisons."""
