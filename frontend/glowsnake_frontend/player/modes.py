"""Every ruleset of every installed mod, on or off."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from glowsnake import Catalog, ModInfo


@dataclass(frozen=True, slots=True)
class Mode:
    ruleset: str
    name: str
    description: str
    mod: str | None
    """The mod to switch on for these games, if the ruleset's mod is off."""
    needing_consent: tuple[ModInfo, ...]
    """The mods that it would run, which the player must agree to first."""


def modes_of(catalog: Catalog, hidden: Collection[str] = ()) -> list[Mode]:
    """All modes, the default first and the rest by name. Listing them runs no code.

    Mods with several modes go last, so that one mod's variants do not fill the first page.
    """
    modes = [
        Mode(each.id, each.name, each.description, None, needing_consent(catalog, each.mods))
        for each in catalog.content("ruleset").values()
    ]
    for mod in catalog.mods.values():
        if mod.state == "off":
            to_ask = needing_consent(catalog, [mod.id])
            modes += [Mode(i, *words, mod.id, to_ask) for i, words in mod.rulesets.items()]
    modes = [mode for mode in modes if mode.ruleset not in hidden]
    usual, family = catalog.get("ruleset"), Counter(m.ruleset.partition(":")[0] for m in modes)

    def place(mode: Mode) -> tuple[bool, bool, str]:
        variant = family[mode.ruleset.partition(":")[0]] > 1
        return not usual or mode.ruleset != usual.id, variant, mode.name.casefold()

    return sorted(modes, key=place)


def needing_consent(catalog: Catalog, ids: Iterable[str]) -> tuple[ModInfo, ...]:
    """The mods that the player must agree to before these can be used.

    Those are the untrusted mods that they need, and the player's own mods with code that are
    switched off.
    """
    asked_for = list(ids)
    wanted = list(asked_for)
    for mod_id in wanted:
        if mod := catalog.mods.get(mod_id):
            wanted += sorted(mod.needs - set(wanted))
    mods = (catalog.mods[each] for each in wanted if each in catalog.mods)
    added = (mod for mod in mods if mod.has_code and not mod.shipped)
    return tuple(m for m in added if m.awaits_trust or (m.switched_off and m.id in asked_for))
