"""The player's keyboard layout: what each place types, and how the config names it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from glowsnake_frontend.platform.key_places import PLACES
from glowsnake_frontend.platform.keys import CLICK
from glowsnake_frontend.text.wording import key_cap


@dataclass(frozen=True, slots=True)
class Keyboard:
    """A key is known by its place, such as "w", or if it types nothing by its name, such as "f5".

    With no arguments it is a US keyboard.
    """

    letters: Mapping[str, str] = field(default_factory=dict)
    """What each place types."""
    names: Mapping[str, str] = field(default_factory=dict)
    """pyglet's own name for each place, before our patches. Older configs use these names."""
    named_keys: Collection[str] = ()
    """All names that pyglet knows. If it is empty, any name will do."""

    def key_named(self, name: str) -> str:
        """The key that types what a config names. If none does, the key in that place."""
        name = name.lower()
        tables = (self.names, self.letters)
        return next((key for each in tables for key, own in each.items() if own == name), name)

    def name_of(self, key: str) -> str:
        """The name to write in the config. A Latin name still works after a change of layout."""
        own = self.names.get(key, "")
        names = ("" if "(" in own else own, key, self.letters.get(key, ""), own)
        return next((name for name in names if name and self.key_named(name) == key), key)

    def has(self, key: str) -> bool:
        known = not self.named_keys or key in self.named_keys
        return known or key in PLACES or key == CLICK or key.startswith("user_key(")

    def shortcut_letter(self, key: str) -> str:
        """Ctrl+Z goes by its letter, as in other programs, and by place if that is not Latin."""
        letter = self.letters.get(key, "")
        if letter.isascii() and letter.isalpha():
            return letter
        return "" if key in self.letters.values() else key

    def cap(self, key: str) -> str:
        """What is printed on a key."""
        if key not in PLACES:
            return key_cap(key)
        letter = self.letters.get(key) or PLACES[key].letter
        return letter.upper() if letter.upper().lower() == letter else letter  # as for ß and ς
