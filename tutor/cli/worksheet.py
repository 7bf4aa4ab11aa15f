import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tutor.cli.options import add_data, dataset_from, names, settings_from
from tutor.cli.output import refuse_to_overwrite, tracked, write_file
from tutor.data.load import read_table
from tutor.explain.settings import CHOICES
from tutor.export import moodle, worksheets
from tutor.homework.assignments import document_text
from tutor.homework.grading import PACK_FILE
from tutor.homework.roster import numbered, students_in
from tutor.homework.variants import Homework
from tutor.quiz.generator import FORMS
from tutor.quiz.tasks.brief import DEPTHS
from tutor.quiz.tasks.catalogue import TASKS, task_names
from tutor.refusal import Refusal
from tutor.text import counted, in_prose

EXAMPLES = [
    "--seed 1 --count 30 --out homework",
    "--seed 1 --roster class.csv --linkage single,average --questions build,dendrogram,count --out homework",
    "us-arrests --scale z --points 6 --seed 1 --count 30 --format moodle --out bank",
]


def configure(parser: ArgumentParser) -> None:
    add_data(parser, optional="; or nothing, for generated problems", many_linkages=True)
    parser.add_argument("--seed", required=True, metavar="S", help="the same seed gives each student the same variant")
    who = parser.add_mutually_exclusive_group(required=True)
    who.add_argument("--count", type=int, metavar="N", help="this many numbered variants")
    who.add_argument("--roster", metavar="FILE", help="a table with a name column and, optionally, id")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--format", choices=("html", "moodle"), default="html")
    parser.add_argument(
        "--questions",
        type=names,
        default=("build",),
        metavar="TYPES",
        help=f"default: build; some of {', '.join(TASKS)}",
    )
    parser.add_argument("--points", type=int, metavar="N", help="points in each problem (default: 5)")
    parser.add_argument("--form", choices=FORMS, default="points", help="of generated problems (default: points)")
    parser.add_argument(
        "--ask", choices=DEPTHS, default="cells", help="every cell (the default), or pairs and heights only"
    )
    parser.add_argument("--force", action="store_true", help="replace files that are in the folder already")


def _homework(options: Namespace) -> Homework:
    linkages = tuple(name.lower() for name in options.linkage)
    if not linkages or not options.questions or set(linkages) - set(CHOICES["linkage"]):
        raise Refusal(f"--linkage takes some of {', '.join(CHOICES['linkage'])}, and --questions at least one type.")
    if not options.data and options.scale != "none":
        raise Refusal("--scale applies to your own DATA. Generated problems need no scaling.")
    parts = tuple(part for part in DEPTHS[options.ask] if part != "linkages")
    data = dataset_from(options) if options.data else None
    return Homework(
        options.seed,
        tuple(task_names(options.questions)),
        linkages,
        parts,
        settings_from(options),
        options.points,
        options.form,
        data,
    )


def run(options: Namespace) -> None:
    if options.roster is None:
        students = numbered(options.count)
    else:
        students, note = students_in(read_table(options.roster, encoding=options.encoding))
        print(note, file=sys.stderr)
    homework, out, on_paper = _homework(options), options.out, options.format == "html"
    each = ["assignments/{}.json", *(["sheets/{}.html", "keys/{}.html"] if on_paper else [])]
    shared = [PACK_FILE, *(["all-sheets.html", "all-keys.html"] if on_paper else ["moodle.xml"])]
    refuse_to_overwrite(
        [out / name for name in shared + [path.format(s.key) for s in students for path in each]], options.force
    )
    files: dict[str, str] = {}
    assignments, sheets, keys, clozes = [], [], [], []
    for student in tracked(students, "Making variants"):
        assignments.append(assignment := homework.assignment(student))
        texts = [document_text("assignment", assignment.as_json())]
        if on_paper:
            sheets.append(worksheets.sheet_body(assignment))
            keys.append(worksheets.key_body(assignment))
            texts += [worksheets.printable(student.name, bodies[-1:]) for bodies in (sheets, keys)]
        else:
            clozes.append((assignment, moodle.cloze_texts(assignment)))
        files |= {path.format(student.key): text for path, text in zip(each, texts, strict=True)}
    texts = [document_text("pack", {"pack": homework.pack, "assignments": [one.as_json() for one in assignments]})]
    if on_paper:
        texts += [worksheets.printable("Worksheets", sheets), worksheets.printable("Keys", keys)]
    else:
        texts.append(moodle.moodle_xml(f"Linkage Tutor {options.seed}", clozes))
    # Nothing is written until all is made, so a refusal leaves no half-made pack.
    for name, text in (files | dict(zip(shared, texts, strict=True))).items():
        write_file(out / name, text)
    print(
        f"{counted(len(students), 'variant')} in {out}, "
        f"each with {', '.join(f'{task} ({linkage})' for task, linkage in homework.plan)}."
    )
    if homework.apart:
        print(f"Set on generated problems, since on yours they would give an answer away: {', '.join(homework.apart)}.")
    if left := [path.stem for path in out.glob("assignments/*.json") if f"assignments/{path.name}" not in files]:
        print(f"Left from before, and not in this pack: the files of {in_prose(sorted(left))}.")
    if on_paper:
        print("  sheets/, all-sheets.html  to print and hand out\n  keys/, all-keys.html      worked keys; keep these")
    else:
        print("  moodle.xml                to import into Moodle's question bank")
    print("  assignments/              one for each student, to open with `linkage-tutor quiz FILE`")
    print(f"  {PACK_FILE}                 your own copy, for `linkage-tutor grade`")
