"""Any text as LaTeX that prints it, under plain pdflatex."""

import re
import unicodedata

from tutor.refusal import Refusal

_GREEK = {
    letter: "\\" + (name.title() if letter.isupper() else name)
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
    for name in [unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")]
}
_SYMBOLS = {
    "−": "-",
    "√": r"\surd",
    "→": r"\to",
    "←": r"\leftarrow",
    "↑": r"\uparrow",
    "↩": r"\hookleftarrow",
    "◂": r"\triangleleft",
    "▸": r"\triangleright",
    "≠": r"\neq",
    "≤": r"\leq",
    "≥": r"\geq",
    "✕": r"\times",
    "⅓": r"\frac{1}{3}",
    "⅔": r"\frac{2}{3}",
    "○": r"\circ",
    **dict.fromkeys("●◆▲■▼★✚✖", r"\bullet"),
}
_NAMED = {"\\": "backslash", "~": "asciitilde", "^": "asciicircum", "`": "asciigrave", "|": "bar", '"': "quotedbl"}
_PRINTED = {
    **{mark: f"\\{mark}" for mark in "#$%&_{}"},
    **{mark: f"\\text{name}{{}}" for mark, name in _NAMED.items()},
    # Bare, these would join a neighbour as one sign, or be taken for the options of a row's end.
    **{mark: f"{{{mark}}}{{}}" for mark in "<>[]*"},
    **{symbol: f"${maths}$" for symbol, maths in (_GREEK | _SYMBOLS).items()},
}
_BEYOND_PDFLATEX = re.compile(r"[^ -~\xa0-\u017f\u0218-\u021b–—‘’“”„…€•]|[ĦħĸĿŀŉŦŧſ]")


def tex(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    printed = "".join(_PRINTED.get(letter, letter) for letter in text)
    if beyond := _BEYOND_PDFLATEX.search(printed):
        word = next((word for word in text.split() if beyond[0] in word), text)
        raise Refusal(
            f"pdflatex cannot set the character '{beyond[0]}' in '{word[:40]}'. "
            "Spell it in Latin letters, or use --format html."
        )
    return re.sub(r"(?<=([-,']))(?=\1)", "{}", printed)  # a doubled one would become a dash or a quotation mark
