"""Any text as LaTeX that prints it, under plain pdflatex."""

import re
import unicodedata

from tutor.refusal import Refusal

_GREEK = {
    letter: "\\" + (name.title() if letter.isupper() else name)
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
    for name in [unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")]
}
_GREEK |= dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", (f"\\mathrm{{{twin}}}" for twin in "ABEZHIKMNOPTYX"), strict=True))
_GREEK |= {"ο": "o", "ς": r"\varsigma"}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030c\u0323", "`'^~=u.\"vd", strict=True))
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


def _letter(letter: str) -> str:
    """One that pdflatex lacks is built from its base and accents. It has no hook or horn, and no Greek accent."""
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if not marks or not _BEYOND_PDFLATEX.match(letter):
        return letter
    if base in _GREEK:
        return _PRINTED[base]
    if not base.isascii():
        return letter
    for accent in filter(None, map(_ACCENTS.get, marks)):
        base = f"\\{accent}{{{base}}}"
    return base


def tex(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    printed = "".join(_PRINTED.get(letter) or _letter(letter) for letter in text)
    if beyond := _BEYOND_PDFLATEX.search(printed):
        word = next((word for word in text.split() if beyond[0] in word), text)
        raise Refusal(
            f"pdflatex cannot set the character '{beyond[0]}' in '{word[:40]}'. "
            "Spell it in Latin letters, or use --format html."
        )
    return re.sub(r"(?<=([-,']))(?=\1)", "{}", printed)  # a doubled one would become a dash or a quotation mark
