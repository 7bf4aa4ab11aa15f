"""The one error that users see."""


class Refusal(Exception):
    """Bad input or an impossible request. The message is plain text, complete, and names the cause."""
