"""A lesson's Markdown as styled lines: paragraphs, lists, emphasis and code."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tutor.explain.figures import Line, Span
from tutor.views.lines import wrapped

_STYLES = {"strong": "strong term", "em": "italic"}


def _spans(inline: Token) -> Line:
    spans, styles = [], [""]
    for token in inline.children or ():
        if token.nesting > 0:
            styles.append(_STYLES.get(token.tag, ""))
        elif token.nesting < 0:
            styles.pop()
        else:
            spans.append(
                Span(
                    token.content or (" " if token.type.endswith("break") else ""),
                    "code" if token.tag == "code" else styles[-1],
                )
            )
    return spans


@lru_cache(maxsize=8)
def prose_lines(markdown: str, width: int) -> list[Line]:
    lines: list[Line] = []
    bullet, indent, heading = "", 0, False
    for token in MarkdownIt("commonmark", {"html": False}).parse(markdown):
        if token.level == 0 and token.nesting >= 0 and lines:
            lines.append([])
        if token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "• "
            indent = len(bullet)
        elif token.type == "list_item_close":
            indent = 0
        elif token.type.startswith("heading"):
            heading = token.nesting > 0
        elif token.type == "inline":
            for line in wrapped([Span(token.content, "strong")] if heading else _spans(token), width - indent):
                lines.append([Span(bullet.ljust(indent), "accent"), *line])
                bullet = ""
        elif token.type in ("fence", "code_block"):
            lines += [
                [Span("  "), *line]
                for code in token.content.splitlines()
                for line in wrapped([Span(code, "code")], width - 2)
            ]
    return lines
