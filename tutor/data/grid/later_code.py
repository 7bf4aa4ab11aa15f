"""The tutor runs no code, so code that changes the data after it is typed in must be refused, not skipped."""

import re

from tutor.data.quoting import quoted
from tutor.refusal import Refusal

_CODE = re.compile(r"<-|=|\w\(")
_ONLY_SHOWS = re.compile(r"\s*(?:plt\.|ax\w*\.|sns\.|for |#|%|(?:print|plot|text|disp|scatter|\w*names|head|View)\()")
_TAKES_IT_AS_IT_IS = re.compile(
    r"(?:\b(?:[pc]?dist|linkage|hclust|agnes|diana|squareform|fit|fit_predict|distance_matrix|pairwise_distances|len"
    r"|nrow|size|DataFrame|frame|(?:as)?array|as\.matrix|cbind|column_stack|zip|cophenet|silhouette_score|clustermap"
    r"|single|complete|average|ward)\(+|[\"']:)\s*(?:[\w.]+\s*[,=]\s*)*$"
)


def cannot_run(code: str) -> Refusal:
    return Refusal(
        f"The tutor runs no code, and {quoted(' '.join(code.split()))} changes the data. "
        "Give the numbers as they are after it."
    )


def refuse_changes(text: str, names: list[str]) -> None:
    """`names` are the variables that hold the data. The first mention of each is where it is typed in."""
    if len(names) > 1:  # stacked and turned, they are the columns that they are taken for anyway
        text = re.sub(r"\(\s*[\[(]" + r",\s*".join(map(re.escape, names)) + r"[\])]\s*\)\.T", "()", text)
    for name in filter(str.isidentifier, names):
        mention = re.compile(rf"(?<![\w.\"']){name}(?![\w\"])(?!\s*=(?!=)\s*{name}\b[,)])")
        for found in list(mention.finditer(text))[1:]:
            start, end = text.rfind("\n", 0, found.start()) + 1, text.find("\n", found.end())
            before, after = text[start : found.start()], text[found.end() : end if end >= 0 else None]
            is_whole = re.match(r"\s*[,)}]|\.(?:values|shape|index|to_numpy)\b", after)
            is_harmless = _ONLY_SHOWS.match(before) or "#" in before or (is_whole and _TAKES_IT_AS_IT_IS.search(before))
            if (
                _CODE.search(before + after)
                and not is_harmless
                and not re.search(r"[a-z]+ [a-z]+ [a-z]+", before + after)
            ):
                raise cannot_run(before + name + after)
