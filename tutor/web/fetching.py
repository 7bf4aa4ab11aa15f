"""Fetching a site's parts with npm and pip."""

import shutil
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from tutor.refusal import Refusal
from tutor.text import clean
from tutor.web import pins

FOR_THE_BROWSER = (
    *("--platform", pins.PLATFORM, "--python-version", pins.PYTHON, "--only-binary", ":all:", "--no-deps"),
    "--ignore-requires-python",  # older pips compare that with their own Python
)


def needed(program: str) -> str:
    if not (path := shutil.which(program)):
        raise Refusal(f"Building a site needs {program}, which is not on the PATH. It comes with Node.js 26 or later.")
    return path


def pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if not (path := shutil.which("pip3") or shutil.which("pip")):
        raise Refusal(f"Building a site needs pip. Install it with: {sys.executable} -m ensurepip")
    return [path]


def run(command: Sequence[str | Path], doing: str, folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        said = [line for line in map(clean, done.stderr.splitlines()) if line][-3:]
        raise Refusal(f"{doing} failed, so nothing was written. It said: {' '.join(said)[:400]}")
    return done.stdout


def npm_packages(packages: Sequence[str], scratch: Path) -> list[dict[str, bytes]]:
    """Each one's files by name. No script of theirs is run."""
    names = run(
        [needed("npm"), "pack", "--silent", "--ignore-scripts", *packages], "Fetching with npm", scratch
    ).split()
    contents = []
    for name in names:
        with tarfile.open(scratch / name) as archive:
            members = ((one.name.partition("/")[2], archive.extractfile(one)) for one in archive if one.isfile())
            contents.append({path: stream.read() for path, stream in members if stream})
    return contents


def install_wheels(target: Path) -> None:
    options = ["--quiet", "--no-compile", "--disable-pip-version-check", "--target", str(target)]
    run([*pip(), "install", *options, *FOR_THE_BROWSER, *pins.WHEELS], "Fetching with pip", target.parent)


def prune(target: Path) -> None:
    for path in [path for pattern in pins.UNUSED for path in target.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
