"""Every installed twist, on or off, and random mixes of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from glowsnake import Catalog, ModInfo
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.modes import needing_consent

_SURPRISES = (2, 2, 3, 3, 4)


@dataclass(frozen=True, slots=True)
class Twist:
    mod: ModInfo
    on: bool
    fixed: bool
    """Whether it is always on, through the config or the rules."""
    needing_consent: tuple[ModInfo, ...]
    """The mods that it would run, which the player must agree to first."""

    @property
    def name(self) -> str:
        return self.mod.name


def twists_of(catalog: Catalog, plan: Plan) -> list[Twist]:
    """All twists, in order of name. Listing them runs no code."""
    ruleset = catalog.content("ruleset").get(plan.ruleset or "")
    ruled = {*(ruleset.mods if ruleset else ()), *plan.rules.get("mods", ())}
    twists = []
    for mod in catalog.mods.values():
        if mod.twist and mod.state in ("on", "off"):
            fixed = mod.state == "on" or mod.id in ruled
            on = fixed or mod.id in plan.twists
            twists.append(Twist(mod, on, fixed, () if on else needing_consent(catalog, [mod.id])))
    return sorted(twists, key=lambda twist: twist.name.casefold())


def random_mix(twists: Sequence[Twist], chance: Random) -> tuple[str, ...]:
    """Pick a few twists that need no permission to run, unlike the current mix if possible."""
    free = [twist for twist in twists if not (twist.fixed or twist.needing_consent)]
    chance.shuffle(free)
    free.sort(key=lambda twist: twist.on)
    return tuple(sorted(twist.mod.id for twist in free[: chance.choice(_SURPRISES)]))
