"""`linkage-tutor` alone."""

from argparse import ArgumentParser, Namespace
lazy from importlib.metadata import version

from tutor.cli.launch import add_screen_options, has_screen, launch


def configure(parser: ArgumentParser) -> None:
    add_screen_options(parser)
    parser.set_defaults(print_help=parser.print_help)


def run(options: Namespace) -> int:
    if options.version:
        print(f"linkage-tutor {version('linkage-tutor')}")
    elif has_screen():
        return launch(options, "home")
    else:
        options.print_help()
    return 0
