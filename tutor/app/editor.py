"""A box of text that is saved as it is typed."""

from textual.content import Content
from textual.widgets import TextArea

from tutor.course.progress import Progress


def editor(title: str, example: str, text: str) -> TextArea:
    area = TextArea(text, soft_wrap=False, placeholder=example, highlight_cursor_line=False, classes="panel")
    area.cursor_blink, area.border_title = False, Content(title)
    return area


def keep_typed(progress: Progress, key: str, title: str, texts: list[str]) -> None:
    is_empty = not "".join(texts).strip()
    progress.save(key, (), *(progress.forgetting(key) if is_empty else [progress.keeping(key, title, texts)]))
