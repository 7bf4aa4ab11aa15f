"""The screen that searches every command."""

from typing import Any

from textual.command import CommandList, CommandPalette
from textual.worker import Worker


class SearchScreen(CommandPalette):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual raises KeyError on paging through a list that has had no room to be laid out."""
        is_paging = parameters in (("page_up",), ("page_down",))
        return not is_paging or bool(self.query_one(CommandList).scrollable_content_region)

    def run_worker(self, *work: Any, **options: Any) -> Worker[Any]:
        """Textual starts a search even for a letter that comes as the screen closes, and then misses its list."""
        options["exit_on_error"] = False
        return super().run_worker(*work, **options)
