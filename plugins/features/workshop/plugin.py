"""The workshop's pages. Each is imported when it opens, so that the game starts no later."""

from glowsnake import Player, Registry, hookimpl
from glowsnake.blocks import Page


def workshop(player: Player) -> Page:
    """Make a food, a creature or a mode, and send it to a friend."""
    from .start_pages import first_page

    return first_page(player)


def copies(player: Player) -> Page:
    from .start_pages import copies_page

    return copies_page(player)


def bench(player: Player) -> Page:
    from .views import page_of

    return page_of(player)


@hookimpl
def register(registry: Registry) -> None:
    registry.page(workshop, menu="make", icon="hammer")
    registry.page(copies, title="Start from a copy")
    registry.page(bench, title="Workshop")
