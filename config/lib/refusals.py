"""Saying no."""

from typing import Any

from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    """A request that changed nothing: `reason` is for programs and `message` for the player."""

    def __init__(
        self,
        reason: str,
        message: StrOrPromise,
        *,
        status: int = 409,
        retry_after: int | None = None,
        details: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.message = message
        self.status = status
        self.retry_after = retry_after
        self.details = details or {}

    def as_json(self) -> dict[str, Any]:
        wait = {} if self.retry_after is None else {"retry_after": self.retry_after}
        return {"reason": self.reason, "message": str(self.message), **wait, **self.details}
