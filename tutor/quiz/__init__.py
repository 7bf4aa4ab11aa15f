"""Questions, the tasks that pose them, sittings and the problem generator."""
