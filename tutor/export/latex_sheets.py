"""A student's sheet and keys as LaTeX."""

from collections.abc import Iterator, Sequence

from tutor.export.forms import Box, Form, Part, part
from tutor.export.latex import document, figure_latex, sections_latex, tikz, titled
from tutor.export.pictures import tree_picture
from tutor.export.tex import tex
from tutor.export.worksheets import Booklet, key_sections, owner
from tutor.homework.assignments import Assignment


def _box(box: Box) -> str:
    return tex(box.text) + (f" {{\\tiny {tex(box.tolerance)}}}" if box.tolerance else "")


def _form(form: Form, filled: bool) -> str:
    """Each row is ruled as far as its boxes go, so a triangle looks like one."""
    count = len(form.rows[0])
    blank = "" if filled else f"\\rule{{{'4.5em' if form.is_wide else '2.2em'}}}{{0pt}}\\rule[-0.8em]{{0pt}}{{2.1em}}"
    lines = [f"\\begin{{tabular}}{{|{'c|' * count}}}\\hline"]
    for row, below in zip(form.rows, [*form.rows[1:], ()], strict=True):
        cells = [_box(box) or blank if box.is_used else r"\multicolumn{1}{c}{}" for box in row]
        ruled = max(sum(box.is_used for box in either) for either in (row, below))
        lines.append(f"{' & '.join(cells)} \\\\ \\cline{{1-{ruled}}}")
    return titled(form.title, "\n".join([*lines, r"\end{tabular}"]))


def _part(number: int, question: Part, filled: bool) -> Iterator[str]:
    is_brief = not question.axis and len(question.asks) < 8
    yield "\n\\begin{minipage}{\\linewidth}\\raggedright\\setlength{\\parskip}{4pt}" if is_brief else ""
    yield f"\\subsection*{{Question {number}. {tex(question.title)}}}\n{tex(question.words)}\\par\\nopagebreak"
    for figure in question.given:
        yield from figure_latex(figure, 0.85)
    yield from (_form(form, filled) for form in question.forms)
    if question.axis:
        yield titled("The tree", tikz(tree_picture(question.axis), 0.8 if filled else 1.4))
    for prompt, choices, answer in question.asks:
        listed = " \\quad ".join(f"({index})~{tex(choice)}" for index, choice in enumerate(choices, 1))
        line = f" \\textbf{{{_box(answer)}}}" if filled else "\\par\\bigskip\\rule{20em}{0.4pt}"
        yield f"\n{tex(prompt)} {listed}{line}\n"
    for figure in question.options:
        yield from figure_latex(figure, 0.82)
    yield from (f"\n{tex(note)}\n" for note in question.notes)
    yield "\\end{minipage}\\par\\medskip" if is_brief else "\\par"


def _parts(assignment: Assignment, *, filled: bool) -> str:
    parts = (part(question, filled=filled) for question in assignment.questions)
    return "\n".join(line for number, one in enumerate(parts, 1) for line in _part(number, one, filled))


def sheet(assignment: Assignment) -> Booklet:
    return Booklet(owner(assignment), _parts(assignment, filled=False), assignment.needs_a_name)


def short_key(assignment: Assignment) -> Booklet:
    return Booklet(f"Key for {owner(assignment)}", f"{{\\small\n{_parts(assignment, filled=True)}\n}}")


def worked_key(assignment: Assignment) -> Booklet:
    lines = (line for question in assignment.questions for line in sections_latex(key_sections(question)))
    return Booklet(f"Worked key for {owner(assignment)}", "\n".join(lines))


def class_list(assignments: Sequence[Assignment], lines: Sequence[list[str]]) -> Booklet:
    entries = (
        "\\\\\n".join([f"\\textbf{{{tex(owner(one))}}}", *(f"{at}. {tex(line)}" for at, line in enumerate(own, 1))])
        for one, own in zip(assignments, lines, strict=True)
    )
    return Booklet("Answers for the class", "\n\n".join(entries))


def printable(title: str, booklets: Sequence[Booklet], *, layout: str = "sheets") -> str:
    body = [r"\pagestyle{myheadings}"]
    for booklet in booklets:
        head = tex(booklet.owner) + (r"\quad Name: \rule{16em}{0.4pt}" if booklet.needs_a_name else "")
        fresh = r"\cleardoublepage" if layout == "sheets" else r"\clearpage"
        body += [f"{fresh}\\setcounter{{page}}{{1}}\\markboth{{{head}}}{{{head}}}", booklet.body]
    return document(body, two_sided=layout == "sheets")
