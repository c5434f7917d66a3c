"""The plan for the next game, and the player's last choices in `choices.json`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from typing import Any

import glowsnake
from glowsnake import Catalog, Game, GlowsnakeError
from glowsnake.blocks import Start
from glowsnake.internal import shipped_key
from glowsnake_frontend.bots.addresses import named, without_addresses
from glowsnake_frontend.game_setup.seats import HUMAN
from glowsnake_frontend.game_setup.twist_rules import with_twists
from glowsnake_frontend.platform.desktop import Placement
from glowsnake_frontend.platform.keys import check_seats
from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.player.modes import needing_consent
from glowsnake_frontend.player.profile import Profiles

_FILE = "choices.json"
_FORMAT = 1
_LARGEST = 2**16
_MOST_KNOWN = 500


@dataclass(frozen=True, slots=True)
class Plan:
    """The choices for a game. The catalog and the ruleset decide whatever is None or missing."""

    ruleset: str | None = None
    seats: Sequence[str] | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)
    names: Sequence[str] = ()
    """The human players' nicknames in order, whichever seats they have."""
    mod: str | None = None
    """A mod that is switched on for these games alone, because the ruleset is in it."""
    twists: tuple[str, ...] = ()
    """The ids of the mods that are mixed in. They are never stored."""
    request: Start | None = None
    """What a mod has asked for, if the plan comes from that. Never stored."""

    @classmethod
    def asked_by(cls, request: Start, names: Sequence[str] = ()) -> "Plan":
        return cls(
            request.ruleset, request.seats, request.rules, names, request.mod, request=request
        )

    @property
    def shipped_only(self) -> bool:
        return bool(self.request and self.request.shipped_only)

    def catalog(self, catalog: Catalog) -> Catalog:
        if self.request and self.request.catalog:
            catalog = self.request.catalog
        elif self.shipped_only:
            catalog = shipped_catalog(safe=catalog.safe)
        mod = catalog.mods.get(self.mod or "")
        return catalog.with_mod(mod.id) if mod and mod.state == "off" else catalog

    def start(
        self, catalog: Catalog, seed: int | None = None, profiles: Profiles | None = None
    ) -> Game:
        catalog = self.catalog(catalog)
        if self.request and self.request.seed is not None:
            seed = self.request.seed
        ruleset, nicknames = catalog.get("ruleset", self.ruleset), iter(self.names)
        seats = self.seats or (usual_seats(ruleset) if ruleset else [HUMAN])
        if self.shipped_only:  # nothing about the player may make it differ
            seats, profiles = self.seats or ruleset.seats, None
        easier = ruleset and seats != ruleset.seats and "seats" not in self.rules
        given = self.seats or (seats if easier else None)
        names = [next(nicknames, "") if seat == HUMAN else "" for seat in seats]
        return check_seats(
            catalog.new_game(
                self.ruleset,
                seed=seed,
                seats=without_addresses(given),
                rules=with_twists(self.rules, self.twists),
                names=named(given, names),
                profiles=profiles,
            )
        )

    def with_names(self, names: Sequence[str]) -> "Plan":
        return replace(self, names=names)

    def named(self, player: int, name: str) -> "Plan":
        names = [*self.names, *[""] * (player + 1 - len(self.names))]
        names[player] = name
        return self.with_names(names)


@cache
def shipped_catalog(*, safe: bool) -> Catalog:
    """The game as it comes, with nothing of the player's."""
    return glowsnake.load(safe=safe)


def plan_of(game: Game) -> Plan:
    """A plan for another game with the same rules and seats."""
    return Plan(game.rules.id, game.rules.seats, game.overrides)


def recall(catalog: Catalog, flags: Plan, *, mode_given: bool = False) -> Plan:
    """The stored choices, overridden by the command line's. Any that now fail are dropped."""
    stored = _read()
    try:
        last = Plan(**stored.get("plan", {}))
        names = [str(name) for name in last.names] or ()
        last = replace(last, names=names, twists=(), request=None)
    except TypeError:
        return flags
    plain = replace(flags, names=last.names)
    try:
        # If the default ruleset has changed since, by a mod or the config, it wins.
        if stored.get("usual") != usual_ruleset(catalog) or mode_given:
            return plain
        # Consent to run a switched-off mod's code lasts only until the player quits.
        ruleset = catalog.content("ruleset").get(last.ruleset or "")
        if needing_consent(catalog, [last.mod or "", *(ruleset.mods if ruleset else ())]):
            return plain
        if flags.ruleset and catalog.get("ruleset", flags.ruleset).id != last.ruleset:
            return plain
        rules = {**last.rules, **flags.rules}
        if "size" in flags.rules and "level" not in flags.rules:
            rules.pop("level", None)
        plan = replace(last, seats=flags.seats or last.seats, rules=rules)
        plan.start(catalog)
    except (GlowsnakeError, TypeError, ValueError, AttributeError):
        return plain
    return plan


def remember(catalog: Catalog, plan: Plan) -> None:
    stored = {key: value for key, value in asdict(plan).items() if key != "mod" or value}
    del stored["twists"], stored["request"]
    _write({**_read(), "usual": usual_ruleset(catalog), "plan": stored})


def remember_names(names: Sequence[str]) -> None:
    """Store the nicknames, and leave the other stored choices unchanged."""
    stored = _read()
    last = stored.get("plan")
    _write({**stored, "plan": {**(last if isinstance(last, dict) else {}), "names": names}})


def recall_known() -> set[str]:
    """The modes and foods that the player has been told about."""
    known = _read().get("known")
    return {each for each in known if isinstance(each, str)} if isinstance(known, list) else set()


def remember_known(known: set[str]) -> None:
    # The file must stay small enough to be read again.
    fitting = sorted((each for each in known if len(each) < 80 and each.isascii()), key=len)
    _write({**_read(), "known": sorted(fitting[:_MOST_KNOWN])})


def stored_under(key: str) -> object:
    """For the migrations: what an earlier release has stored under a key, or None."""
    return _read().get(key)


def recall_window() -> Placement:
    stored, placement = _read(), Placement((1280, 720))
    match stored.get("window"):
        case [int(width), int(height)] if 240 <= min(width, height) <= max(width, height) <= 2**14:
            placement = Placement((width, height))
    match stored.get("window_corner"):
        case [int(x), int(y)] if max(abs(x), abs(y)) <= 2**20:
            placement = Placement(placement.size, (x, y))
    return placement._replace(maximised=stored.get("window_maximised") is True)


def remember_window(placement: Placement) -> None:
    size, corner, maximised = placement
    _write({**_read(), "window": size, "window_corner": corner, "window_maximised": maximised})


def usual_seats(ruleset: Any) -> tuple[str, ...]:
    """The default seats in the window.

    A ruleset may give easier rivals until the player has a score.
    """
    usual = shipped_key(ruleset, "dealing:window_seats") or ruleset.seats
    first = shipped_key(ruleset, "gentle:first_seats") or ()
    # A ruleset that extends another, and seats a different party, must not inherit its rivals.
    fits = [s == HUMAN for s in first] == [s == HUMAN for s in usual]
    return tuple(first if first and fits and not game_files.has_scores() else usual)


def usual_ruleset(catalog: Catalog) -> str:
    ruleset = catalog.get("ruleset")
    return str(ruleset.id) if ruleset else ""


def _read() -> dict[str, Any]:
    stored = _read_any_version()
    return stored if stored.get("format") == _FORMAT else {}


def _read_any_version() -> dict[str, Any]:
    try:
        with (glowsnake.home() / _FILE).open("rb") as file:
            stored = json.loads(file.read(_LARGEST))
    except (OSError, ValueError, RecursionError):
        return {}
    return stored if isinstance(stored, dict) else {}


def _write(stored: Mapping[str, Any]) -> None:
    path, version = glowsnake.home() / _FILE, _read_any_version().get("format")
    if isinstance(version, int) and version > _FORMAT:
        raise GlowsnakeError(f"A newer version of Glowsnake wrote {path}, so it is left as it is.")
    text = json.dumps({**stored, "format": _FORMAT}, indent=2, default=str)
    glowsnake.write_atomically(path, text.encode())
