"""Text formatting that the window and the command line share."""

from glowsnake_frontend.text.language import Phrase, capitals, now, tr, tr_later

_CAPS = {
    "escape": tr_later("ESC"),
    "enter": tr_later("ENTER"),
    "space": tr_later("SPACE"),
    "click": tr_later("CLICK"),
    "delete": tr_later("DELETE"),
    "up": tr_later("UP"),
    "left": tr_later("LEFT"),
    "down": tr_later("DOWN"),
    "right": tr_later("RIGHT"),
}


def sentence(text: str) -> str:
    """Capitalise the first letter, and leave the rest unchanged."""
    if isinstance(text, Phrase):
        return Phrase(lambda: sentence(now(text)))
    return capitals(text)[:1] + text[1:] if text[:1] == "i" else text[:1].title() + text[1:]


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def counted(count: int, noun: str) -> str:
    """A count with its noun, for the English command line. The window uses `tr_count`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def minutes(seconds: float) -> str:
    """Format a time, such as 2:05."""
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"


def cells_a_second(interval_ms: float) -> str:
    return f"{1000 / interval_ms:.3g}"


def key_cap(key: str) -> str:
    return tr(_CAPS[key]) if key in _CAPS else key.upper()
