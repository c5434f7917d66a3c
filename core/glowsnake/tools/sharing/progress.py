"""How far some work on mods has come."""

from dataclasses import dataclass
from typing import Literal

from glowsnake.problems import GlowsnakeError

Stage = Literal["reading", "resolving", "downloading", "checking", "writing"]


class CancelledError(GlowsnakeError):
    """`Progress.cancel` was called in time, and nothing was changed."""


@dataclass
class Progress:
    """The work fills this in. Another thread may read it, and cancel the work."""

    stage: Stage = "reading"
    subject: str = ""
    """The source that is being read, or the mod that is being downloaded."""
    done: int = 0
    total: int = 0
    """In bytes, for the whole stage. 0 if it is not known."""
    cancelled: bool = False

    def cancel(self) -> None:
        """The work raises `CancelledError` soon, unless it has begun to write."""
        self.cancelled = True

    def _begin(self, stage: Stage, subject: str = "", total: int = 0) -> None:
        self._stop_if_cancelled()
        self.stage, self.subject, self.done, self.total = stage, subject, 0, total

    def _stop_if_cancelled(self) -> None:
        if self.cancelled:
            raise CancelledError("it was cancelled, and nothing was changed.")
