"""A scratch folder with an installed, byte-compiled copy of the tutor, and inputs to time it on."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np

TUTOR = [sys.executable, "-m", "tutor"]


class Bench:
    def __init__(self, folder):
        self.folder = folder
        install = ["uv", "pip", "install", "--quiet", "--no-deps", "--compile-bytecode", "--python", sys.executable]
        subprocess.run([*install, "--target", folder / "site", Path(__file__).parents[2]], check=True)
        os.environ |= {"PYTHONPATH": str(folder / "site"), "LINKAGE_TUTOR_HOME": str(folder / "home")}
        os.chdir(folder)

    def points(self, n, columns=3):
        """A CSV of four loose blobs."""
        path, chance = self.folder / f"points-{n}-{columns}.csv", np.random.default_rng(n)
        values = chance.normal(size=(n, columns)) + 3 * chance.normal(size=(4, columns))[chance.integers(4, size=n)]
        np.savetxt(path, values, "%.5f", ",", header=",".join(f"x{i}" for i in range(columns)), comments="")
        return path.name


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def process_seconds(command, typed=""):
    def work():
        done = subprocess.run(list(map(str, command)), input=typed, capture_output=True, text=True, check=False)
        assert "Traceback" not in done.stderr, done.stderr

    return seconds(work)


def in_turns(measures, rounds):
    """Medians, taking turns so that a busy spell of the machine falls on all alike."""
    return [median(times) for times in zip(*([measure() for measure in measures] for _ in range(rounds)), strict=True)]


def ms(value):
    return f"{value * 1000:,.{int(value < 0.1)}f} ms"


def times(ours, theirs):
    return f"{ours / theirs:.2f}×"
