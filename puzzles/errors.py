"""The one error that bad usage or bad input raises."""


class InputError(ValueError):
    """The user must change something. The message names the place, if any, and the cause."""

    def __init__(self, cause: str, place: str | None = None) -> None:
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause = cause
        self.place = place


def excerpt(text: str, width: int = 40) -> str:
    """Quote a user's text for a message: short, on one line, control characters escaped."""
    return repr(text if len(text) <= width else text[: width - 1] + "…")
