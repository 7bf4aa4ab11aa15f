"""The screen that searches every command."""

from textual.command import CommandList, CommandPalette


class SearchScreen(CommandPalette):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual raises KeyError on paging through a list that has had no room to be laid out."""
        is_paging = parameters in (("page_up",), ("page_down",))
        return not is_paging or bool(self.query_one(CommandList).scrollable_content_region)
