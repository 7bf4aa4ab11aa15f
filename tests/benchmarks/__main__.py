"""uv run --group benchmark python -m tests.benchmarks [SECTION ...]

Each figure is measured beside its peer in the same run, and printed as a Markdown table.
"""

import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import browser, commands, engine, robustness, screens
from tests.benchmarks.bench import Bench

SECTIONS = {
    "launch": screens.launch,
    "solve": commands.solve,
    "repaint": screens.repaint,
    "engine": engine.against_scipy,
    "growth": engine.growth,
    "memory": screens.memory,
    "commands": commands.every_command,
    "site": browser.site,
    "learners": robustness.learners,
    "monkey": robustness.monkey,
}

if __name__ == "__main__":
    chosen = sys.argv[1:] or list(SECTIONS)
    if set(chosen) - set(SECTIONS):
        sys.exit(f"The sections are {', '.join(SECTIONS)}.")
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for name in chosen:
            header, *rows = SECTIONS[name](bench)
            print(f"\n## {name}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
            print(*(f"| {' | '.join(map(str, row))} |" for row in rows), sep="\n", flush=True)
