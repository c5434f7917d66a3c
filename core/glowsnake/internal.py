"""What our own frontend needs beyond the public API. It may change in any release."""

from glowsnake.tools.trusting import retry, trust, untrust
from glowsnake.tools.without_code import preview

__all__ = ["preview", "retry", "trust", "untrust"]
