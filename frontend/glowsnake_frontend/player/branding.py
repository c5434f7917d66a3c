"""What the start screen and the window are called and show, which a theme may change."""

from dataclasses import dataclass

from glowsnake import Catalog
from glowsnake.internal import shipped_key


@dataclass(frozen=True, slots=True)
class Branding:
    title: str
    """Empty for the game's own."""
    motto: str | None
    logo: str | None
    hides: tuple[str, ...]
    """The ids of the places that the start screen leaves out."""


def branding_of(catalog: Catalog) -> Branding:
    """That of the player's theme. A ruleset's own theme does not rename the game."""
    theme = catalog.get("theme")
    title, motto, logo, hides = (
        shipped_key(theme, f"themes:{key}") if theme else None
        for key in ("title", "motto", "logo", "hides")
    )
    return Branding(title or "", motto, logo, tuple(hides or ()))
