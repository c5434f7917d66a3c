"""Pressing the buttons of mods' panels in play. Each function says whether it has."""

from glowsnake_frontend.render.overlay.slots import Button, Slots
from glowsnake_frontend.screens.screen import Screen

_NUMBERS = {f"{pad}{place + 1}": place for place in range(9) for pad in ("", "num_")}


def click(screen: Screen, slots: Slots, x: float, y: float) -> bool:
    return _press(screen, slots.button_at(x, y), 0)


def by_key(screen: Screen, slots: Slots, key: str) -> bool:
    """Each button shows its number."""
    buttons, place = slots.buttons, _NUMBERS.get(key)
    return place is not None and place < len(buttons) and _press(screen, buttons[place], 0)


def by_pad(screen: Screen, slots: Slots, pad: int, place: int) -> bool:
    """`place` counts among the buttons that are offered to this gamepad's player."""
    seats = list(screen.key_sets)
    player = 0 if len(seats) == 1 else pad
    if player >= len(seats):
        return False
    buttons = [b for b in slots.buttons if b.seat in (None, seats[player])]
    return place < len(buttons) and _press(screen, buttons[place], player)


def _press(screen: Screen, button: Button | None, player: int) -> bool:
    """A button that is for all is pressed for this one of the players here."""
    seats = list(screen.key_sets)
    if not (button and seats and screen.steers) or screen.match.scene.ended:
        return False
    screen.shell.cue("press")
    screen.press(seats[player] if button.seat is None else button.seat, button.id)
    return True
