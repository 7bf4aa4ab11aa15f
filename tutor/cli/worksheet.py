import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from functools import partial
from pathlib import Path

from tutor.cli.options import add_data, dataset_from, names, settings_from
from tutor.cli.output import on_every_core, refuse_to_overwrite, tracked, write_file
from tutor.data.load import read_table
from tutor.explain.settings import CHOICES
from tutor.export.packs import FORMATS, GUIDE, work_for
from tutor.homework.assignments import document_text
from tutor.homework.grading import PACK_FILE, left_behind
from tutor.homework.roster import numbered, roster_in
from tutor.homework.variants import Homework
from tutor.quiz.generator import FORMS
from tutor.quiz.tasks.brief import DEPTHS
from tutor.quiz.tasks.catalogue import TASKS, exam_style, task_names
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
    parser.add_argument("--format", choices=FORMATS, default="html")
    parser.add_argument(
        "--questions",
        type=names,
        default=("build",),
        metavar="TYPES",
        help=f"default: build; all, for every short one; or some of {', '.join(TASKS)}",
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
    tasks = options.questions
    if tasks == ("all",):
        every = exam_style(for_biology=options.heights == "half" or bool(data and data.sequences))
        tasks = [task for task in every if options.format != "moodle" or TASKS[task].in_gaps]
    return Homework(
        options.seed,
        tuple(task_names(tasks)),
        linkages,
        parts,
        settings_from(options),
        options.points,
        options.form,
        data,
    )


def run(options: Namespace) -> None:
    if options.roster is None:
        roster = numbered(options.count)
    else:
        roster = roster_in(read_table(options.roster, encoding=options.encoding))
        print(roster.note, file=sys.stderr)
    homework, out, form, names = _homework(options), options.out, FORMATS[options.format], roster.file_names()
    refuse_to_overwrite([out / PACK_FILE], options.force)
    assignments = [homework.assignment(student) for student in tracked(roster.students, "Making variants")]
    pack: dict[str, object] = {
        "pack": homework.pack,
        "assignments": [one.as_json() for one in assignments],
        "roster": asdict(roster.columns),
    }
    if earlier := left_behind(out / PACK_FILE, homework.pack, {one.key for one in assignments}):
        pack["earlier"] = earlier
    files = {PACK_FILE: document_text("pack", pack)}
    texts = [document_text("assignment", assignment.as_json()) for assignment in assignments]
    files |= {f"assignments/{name}.json": text for name, text in zip(names, texts, strict=True)}
    made = on_every_core(partial(work_for, options.format), texts, "Writing")
    files |= form.files(options.seed, names, assignments, made)
    # Nothing is written until all is made, so a refusal leaves no half-made pack.
    refuse_to_overwrite([out / name for name in files], options.force)
    for name, text in files.items():
        write_file(out / name, text)
    titles = [question.title for question in assignments[0].questions]
    print(f"{counted(len(assignments), 'variant')} in {out}, each with {', '.join(titles)}.")
    if homework.is_shared and len(assignments) > 1:
        print("Everybody gets your data as it is. For a different sample of its rows each, add --points.")
    if apart := [f"{index + 1}. {titles[index]}" for index in sorted(homework.apart)]:
        print(f"Set on generated problems, since yours would give an answer away or does not suit: {', '.join(apart)}.")
    there = [*out.glob("assignments/*.json"), *out.glob("moodle-*.xml")]
    if left := [path.stem for path in there if path.relative_to(out).as_posix() not in files]:
        print(f"Left from before, and not in this pack: the files of {in_prose(sorted(left))}.")
    for name, purpose in (form.guide | GUIDE).items():
        print(f"  {name:<26}{purpose}")
