"""What a column's heading says about its role."""

import re

EACH_ROW_IS_A_POINT = "Each row is a point."
"""The comment that keeps saved points from being read back as a matrix."""
_NAMES = {"name", "names", "label", "labels", "rowname", "rownames"}
_IDENTIFIERS = {"id", "ids", "identifier", "index", "idx", "rowid", "rownumber", "rowno", "unnamed0", "uuid"}
# These head a column of labels only when it comes first: elsewhere 'points' or 'number' may well be measured.
_THINGS = re.compile(
    r"(point|object|item|sample|observation|obs|case|subject|row|record|no|nr|num|number|sno|srno|slno|serial|code|key"
    r"|site|station|city|town|state|country|region|student|person|patient|customer|product|gene|taxon|document)"
    r"(no|nr|number)?"
)
_CLASSES = re.compile(
    r"(true|known|actual)?(class|classes|species|group|cluster|category|type|target|variety|cultivar|outcome|truth)"
    r"(label|id|name|no)?|truelabel|groundtruth"
)
_ID_SUFFIX = re.compile(r"[\s_.-](?i:id)$|[a-z](ID|Id)$|^(?i:id)[\s_.-]")
_AXIS = re.compile(r"[xyz]|(x|dim|pc|feature|f|var)\d+")
_PUNCTUATION = re.compile(r"[\W_]+")


def key(heading: str) -> str:
    """A heading without case or punctuation, so that R's 'New.York' matches 'New York'."""
    return _PUNCTUATION.sub("", heading).casefold() or heading


def means_names(heading: str) -> bool:
    return key(heading) in _NAMES


def means_identifiers(heading: str) -> bool:
    return heading == "#" or key(heading) in _IDENTIFIERS or _ID_SUFFIX.search(heading) is not None


def means_labels(heading: str) -> bool:
    """Whether a first column with this heading holds the labels."""
    return means_names(heading) or means_identifiers(heading) or _THINGS.fullmatch(key(heading)) is not None


def means_classes(heading: str) -> bool:
    return _CLASSES.fullmatch(key(heading)) is not None


def means_axis(heading: str) -> bool:
    return _AXIS.fullmatch(key(heading)) is not None
