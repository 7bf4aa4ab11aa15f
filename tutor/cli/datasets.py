from argparse import ArgumentParser, Namespace

from tutor.data.bundled import bundled_text, catalogue
from tutor.refusal import Refusal

EXAMPLES = ["", "italian-cities"]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="print this one as CSV")
    parser.add_argument("--sources", action="store_true", help="say where each comes from")


def run(options: Namespace) -> None:
    entries = catalogue()
    if options.name:
        if options.name not in entries:
            raise Refusal(f"There is no bundled dataset '{options.name}'. `linkage-tutor datasets` lists them.")
        print(bundled_text(options.name), end="")
        return
    width = max(map(len, entries))
    for name, entry in entries.items():
        print(f"{name:<{width}}  {(entry.source or 'Made for this tutor.') if options.sources else entry.shows}")
