"""Building the static site."""

import gzip
import hashlib
import json
import shutil
import sysconfig
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from tutor.course.content import Course
from tutor.course.lint import lint
from tutor.refusal import Refusal
from tutor.web import fetching, pins

Files = dict[str, bytes]
_PAGE = Path(str(files("tutor.web"))) / "page"
_AT_THE_TOP = ("index.html", "plain.html", "offline.js")
_CACHES = shutil.ignore_patterns("__pycache__")
_PYODIDE = """This site holds Pyodide {version}, unchanged but for compiling some of its standard library.
Pyodide is under the Mozilla Public License 2.0, which follows. Its source is at https://github.com/pyodide/pyodide.
It contains Python, whose licence is also in this file.

"""


def build(course: Course | None) -> Files:
    if course and (faults := lint(course)[0]):
        raise Refusal(f"{faults[0]} `linkage-tutor lint` lists every fault.")
    node, _, _ = fetching.needed("node"), fetching.needed("npm"), fetching.pip()
    with TemporaryDirectory() as folder:
        scratch, root = Path(folder), Path(folder) / "root"
        *packages, mpl = fetching.npm_packages([*pins.FROM_NPM, pins.MPL_TEXT], scratch)
        parts = {
            new: own[old]
            for own, names in zip(packages, pins.FROM_NPM.values(), strict=True)
            for old, new in names.items()
        }
        root.mkdir()
        fetching.install_wheels(root / "packages")
        licences = dict(_licences(packages, root / "packages"))
        _copy_the_tutor(root, course)
        fetching.prune(root / "packages")
        # Bytecode must come from the browser's own Python, which Node can run.
        for name, content in packages[0].items():
            (scratch / name).write_bytes(content)
        shutil.copy(_PAGE / "compile.js", scratch / "compile.mjs")
        shutil.copy(Path(__file__).with_name("compiling.py"), scratch)
        fetching.run([node, "compile.mjs"], "Compiling with Node", scratch)
        parts |= {"python_stdlib.zip": (scratch / "compiled_stdlib.zip").read_bytes(), "tutor.bin": _packed(root)}
        licences["python.txt"] = _python_licence()
    version = next(iter(pins.FROM_NPM)).partition("@")[2]
    licences["pyodide.txt"] = _PYODIDE.format(version=version).encode() + mpl["LICENSE"]
    own = {path.name: path.read_bytes() for path in _PAGE.iterdir() if path.is_file() and path.name != "compile.js"}
    return _laid_out(parts | own, licences)


def _python_licence() -> bytes:
    """That of the Python that runs this, where it came with one."""
    library = Path(sysconfig.get_path("stdlib"))
    found = (path for path in (library / "LICENSE.txt", library.parent / "LICENSE.txt") if path.is_file())
    return next((path.read_bytes() for path in found), b"The PSF License: https://docs.python.org/3/license.html")


def _licences(packages: list[Files], wheels: Path) -> Iterator[tuple[str, bytes]]:
    for name, contents in zip(pins.FROM_NPM, packages, strict=True):
        if "LICENSE" in contents:
            yield f"{name.rpartition('@')[0].strip('@').replace('/', '-')}.txt", contents["LICENSE"]
    for about in sorted(wheels.glob("*.dist-info")):
        found = [path for path in sorted(about.rglob("*")) if path.is_file() and _is_a_licence(path)]
        yield f"{about.name.partition('-')[0]}.txt", b"\n\n".join(path.read_bytes() for path in found)
        for path in [*found, about / "RECORD"]:
            path.unlink()
        (about / "METADATA").write_bytes((about / "METADATA").read_bytes().partition(b"\n\n")[0])


def _is_a_licence(path: Path) -> bool:
    return "licenses" in path.parts or path.name.upper().startswith(("LICEN", "COPYING"))


def _copy_the_tutor(root: Path, course: Course | None) -> None:
    shutil.copytree(str(files("tutor")), root / "packages/tutor", ignore=_CACHES)
    shutil.copytree(Course.bundled().folder, root / "packages/tutor/exercises", ignore=_CACHES, dirs_exist_ok=True)
    for path in course.published if course else ():
        assert course
        target = root / "course" / course.name / path.relative_to(course.folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, target)


def _packed(root: Path) -> bytes:
    """A line of names and sizes, then the files: a browser unpacks that far sooner than Python does a zip."""
    contents = {
        path.relative_to(root).as_posix(): path.read_bytes() for path in sorted(root.rglob("*")) if path.is_file()
    }
    index = json.dumps([[name, len(content)] for name, content in contents.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *contents.values()]), 9, mtime=0)


def _laid_out(parts: Files, licences: Files) -> Files:
    """The parts go in a folder that is named by their content, so that no cache can mix two builds."""
    digest = hashlib.sha256(b"".join(name.encode() + content for name, content in sorted(parts.items())))
    folder = f"app-{digest.hexdigest()[:10]}"
    site = {f"{folder}/{name}": content for name, content in parts.items() if name not in _AT_THE_TOP}
    kept = json.dumps(["./", "plain.html", *site])
    size = sum(len(parts[name]) for name in ("pyodide.asm.wasm", "python_stdlib.zip", "tutor.bin"))
    for name in _AT_THE_TOP:
        text = Template(parts[name].decode()).safe_substitute(app=folder, size=size)
        site[name] = text.replace('["the files"]', kept).encode()
    site["licences.txt"] = b"\n\n".join(
        f"==== {name[:-4]} ====\n\n".encode() + text for name, text in sorted(licences.items())
    )
    return site
