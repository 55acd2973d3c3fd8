"""How a use case says no."""

from app.storage.database import Unavailable

__all__ = ["Refusal", "Unavailable", "no_such_match"]


class Refusal(Exception):
    """`status` is the HTTP status, `code` a stable word for programs, `message` for people.

    `index` is the place of the step at fault, from 0; `mistakes` lists a card set's faults.
    """

    def __init__(
        self,
        status: int,
        code: str,
        message: str,
        *,
        index: int | None = None,
        mistakes: tuple[str, ...] = (),
        retry_after: int | None = None,
    ) -> None:
        super().__init__(message)
        self.status, self.code, self.message = status, code, message
        self.index, self.mistakes, self.retry_after = index, mistakes, retry_after


def no_such_match() -> Refusal:
    return Refusal(404, "no-such-match", "There is no match at this address.")
