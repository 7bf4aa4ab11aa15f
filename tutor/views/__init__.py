"""Pure functions from a figure and a viewport to styled lines."""
