import shutil
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tutor.cli.output import refuse_to_overwrite, write_file
from tutor.course.content import Course
from tutor.text import in_prose
from tutor.web.building import build

EXAMPLES = ["--out site", "--out site my-lessons"]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("lessons", nargs="?", type=Path, metavar="LESSONS", help="a folder of your own lessons")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="a site that is there is replaced")
    parser.add_argument("--force", action="store_true", help="replace an index.html that is not the tutor's")


def run(options: Namespace) -> None:
    out, course = options.out, Course.in_folder(options.lessons) if options.lessons else None
    earlier = [path.parent for path in out.glob("app-*/tutor.bin")]
    refuse_to_overwrite(
        [out / name for name in ("index.html", "plain.html", "offline.js", "licences.txt")],
        options.force or bool(earlier),
    )
    print("Fetching and compiling the parts…", file=sys.stderr)
    site = build(course)
    for name, content in site.items():
        write_file(out / name, content)
    for folder in (folder for folder in earlier if f"{folder.name}/tutor.bin" not in site):
        shutil.rmtree(folder)
    if course:
        published = [path.relative_to(course.folder).as_posix() for path in course.published]
        print(f"It publishes {in_prose(published, 30)}.")
    print(f"The site is in {out}. Copy that folder to any web host, or try it with: python -m http.server -d {out}")
