"""What effects find where they run. `mods check` works out from this which can never act."""

from dataclasses import dataclass

NOUNS = {
    "source": "a food or a tile behind it",
    "placed": "a food or a tile that is still on the board",
    "food": "a food behind it",
}
"""Only the core's words are explained. A mod's own, such as `creature`, is shown as it is."""
ITEM = tuple(NOUNS)


@dataclass(frozen=True)
class AtHand:
    """Marks a key that takes effects with what they find there, for `mods check`:
    `Annotated[Effects, AtHand(gives=("source",))]`.

    The words are those of an effect's `needs`. Inside another effect, they also find what that one
    found, less what this `withholds`. Under a key with no mark, anything may be at hand.
    """

    gives: tuple[str, ...] = ()
    withholds: tuple[str, ...] = ()


EATEN = AtHand(gives=("source", "food"))
"""A food has left the board by the time that its effects run."""
ENTERED = AtHand(gives=("source", "placed"))
