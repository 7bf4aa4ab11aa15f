"""Pictures as SVG. They carry their own colours, so they also stand alone in a file or an LMS."""

from markupsafe import Markup, escape

from tutor.explain.figures import PointsFigure, TreeFigure
from tutor.export.pictures import Disc, Mark, Path, Picture, Words, points_picture, tree_picture


def _mark(mark: Mark) -> str:
    match mark:
        case Path(corners, colour, width, dashes):
            commands = "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in corners)
            dashed = f' stroke-dasharray="{dashes[0]} {dashes[1]}"' if dashes else ""
            return f'<path d="{commands}" stroke="{colour}" stroke-width="{width}"{dashed} fill="none"/>'
        case Words(x, y, text, colour, anchor, size):
            # The white rim keeps a word clear of any line behind it.
            return (
                f'<text x="{x:.1f}" y="{y + size * 0.35:.1f}" stroke="#fff" stroke-width="3" paint-order="stroke" '
                f'fill="{colour}" text-anchor="{anchor}" font-size="{size}">{escape(text)}</text>'
            )
        case Disc(x, y, radius, colour):
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}"/>'


def _svg(picture: Picture, backing: str = "") -> Markup:
    title, width, height, marks = picture
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height:.0f}" width="{width}" role="img" '
        f'aria-label="{escape(title)}" font-family="sans-serif" stroke-linejoin="round" '
        f'style="--width:{width}px;max-width:100%;height:auto">{backing}{"".join(map(_mark, marks))}</svg>'
    )


def tree_svg(figure: TreeFigure) -> Markup:
    return _svg(tree_picture(figure))


def points_svg(figure: PointsFigure) -> Markup:
    return _svg(points_picture(figure))


def tree_file(figure: TreeFigure) -> str:
    """On white, so that it can be read on any slide."""
    return str(_svg(tree_picture(figure), '<rect width="100%" height="100%" fill="#fff"/>')) + "\n"
