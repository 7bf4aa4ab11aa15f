"""Run by Pyodide while a site is built, so that the browser need compile nothing. It imports nothing of the tutor's."""

import importlib
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

UNUSED = (
    *("_pyrepl/", "http/", "multiprocessing/", "unittest/", "wsgiref/", "xml/", "xmlrpc/", "dbm/", "email/mime/"),
    *("_pyio.", "_pydatetime.", "argparse.", "bdb.", "doctest.", "ftplib.", "imaplib.", "mailbox.", "optparse."),
    *("pdb.", "pickletools.", "plistlib.", "poplib.", "pydoc.", "smtplib.", "statistics.", "tarfile.", "trace."),
)
"""Parts of the standard library that nobody need download, unless the app turns out to import them."""


def bytecode(source: bytes, name: str) -> bytes:
    """Without docstrings or asserts, and marked as never to be checked against its source."""
    return (
        MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(compile(source, name, "exec", optimize=2))
    )


def main(scratch: Path) -> None:
    packages = scratch / "root/packages"
    sys.dont_write_bytecode = True
    sys.path.append(str(packages))
    # Importing it all also proves that nothing which it needs was left out.
    own = (path.relative_to(packages).with_suffix("").parts for path in packages.glob("tutor/**/[!_]*.py"))
    for name in (*map(".".join, own), "bs4", "fsrs", "textual.command"):
        importlib.import_module(name)
    used = {str(getattr(module, "__file__", "")).partition(".zip/")[2] for module in list(sys.modules.values())}
    with (
        zipfile.ZipFile(scratch / "python_stdlib.zip") as old,
        zipfile.ZipFile(scratch / "compiled_stdlib.zip", "w") as new,
    ):
        for name in (name for name in old.namelist() if name in used or not name.startswith(UNUSED)):
            is_compiled = name in used and name.endswith(".py")
            content = bytecode(old.read(name), name) if is_compiled else old.read(name)
            new.writestr(zipfile.ZipInfo(f"{name}c" if is_compiled else name), content, zipfile.ZIP_DEFLATED, 9)
    for path in list(packages.rglob("*.py")):
        path.with_suffix(".pyc").write_bytes(bytecode(path.read_bytes(), path.relative_to(packages).as_posix()))
        path.unlink()
