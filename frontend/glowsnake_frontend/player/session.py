"""The mods and options in use while the window is open, and how they change."""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

import glowsnake
from glowsnake import Catalog, Game, GlowsnakeError, ModInfo, Problem, Replay
from glowsnake.blocks import Branding, Look, Open, Start
from glowsnake.internal import Window
from glowsnake_frontend.bots.addresses import with_addresses
from glowsnake_frontend.net.host.options import HostOptions
from glowsnake_frontend.platform.keys import KEY_SETS, check_seats
from glowsnake_frontend.player import choices
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.draft import Draft
from glowsnake_frontend.player.file_watcher import TRUST, Edit, mods_on
from glowsnake_frontend.player.modes import needing_consent
from glowsnake_frontend.player.profile import Profile
from glowsnake_frontend.player.profile_migrations import migrated_profile
from glowsnake_frontend.player.records.targets import best_score
from glowsnake_frontend.text.language import current_translation, use_profiles


class Session:
    def __init__(
        self,
        catalog: Catalog,
        start: Callable[[Catalog], Game],
        plan: Plan | None = None,
        seed: int | None = None,
        host_options: HostOptions | None = None,
        profile: Profile | None = None,
    ) -> None:
        """`start` makes a new game from a catalog when there is no plan, or the plan fails."""
        self.catalog = catalog
        self.options = catalog.options
        self.start = start
        self.plan = plan
        self.host_options = host_options or HostOptions()
        """`--bind` and the other hosting flags, kept for when the player hosts again."""
        self.known = choices.recall_known()
        """What the player has been told about, so that it is not said again."""
        self.agreed: set[str] = set()
        """The switched-off mods that the player has allowed to run for a page or a game."""
        self.told_about: set[str] = set()
        """The mods with refused code that the player has already been told about."""
        self.profile = profile or migrated_profile()
        use_profiles(self.profile.read)
        self.window: Window = Window(
            catalog,
            self.profile,
            best_score=lambda game: best_score(game, self.window, self.profile.news.append),
            translation=current_translation,
        )
        """The mods' side of the window: their pages, menu entries and hooks."""
        self.config_warnings: list[Problem] = []
        """What is wrong with the config's options, as of the last reload that changed only them."""
        self._seed = seed
        self._branding: tuple[Catalog | None, Branding] = (None, Branding())
        self._looks: tuple[object, Sequence[Look]] = (None, ())
        self._load_with_config: Callable[[], Catalog] | None = None
        self._config = _read_config()
        self._trust = _read_trust()
        self._mods_edited = self._broken = False

    @property
    def edition(self) -> object:
        """Once this differs, mods are asked for their menus and pages again.

        That is after a reload, and after midnight, since what they offer may go by the date.
        """
        return self.catalog, date.fromtimestamp(time.time())

    @property
    def theme(self) -> str | None:
        theme = self.catalog.get("theme")
        return str(theme.id) if theme else None

    @property
    def names(self) -> Sequence[str]:
        """The players' nicknames."""
        return self.plan.names if self.plan else ()

    @property
    def looks(self) -> Sequence[Look]:
        """The players' skins and colours. Mods are asked again once a profile has changed."""
        if self._looks[0] != (asked_under := (self.catalog, self.profile.writes)):
            self._looks = asked_under, [self.window.look(person) for person in range(len(KEY_SETS))]
        return self._looks[1]

    @property
    def branding(self) -> Branding:
        if self._branding[0] is not self.catalog:
            self._branding = self.catalog, self.window.branding()
        return self._branding[1]

    @property
    def safe_colors(self) -> Sequence[str]:
        """The seats' colours if the player has asked for the colour-blind ones; else empty."""
        theme = self.catalog.get("theme")
        return theme.safe_seats if theme and self.options.color_blind else ()

    def seat_color(self, number: int) -> str:
        """Of the player's theme and palette. After the last seat's, they begin again."""
        theme = self.catalog.get("theme")
        colors = self.safe_colors or (theme.seats if theme else ["#ffffff"])
        return colors[number % len(colors)]

    def new_game(self) -> Game:
        if self.plan:
            with suppress(GlowsnakeError):  # a mod that it needs may have been switched off
                return self.live_game(self.plan, self._seed)
        return check_seats(self.start(self.catalog))

    def live_game(self, plan: Plan, seed: int | None = None) -> Game:
        """A game that starts from the player's profile."""
        if plan.shipped_only:
            return plan.start(self.catalog)
        return self.profile.start_game(partial(plan.start, self.catalog, seed))

    def requested_game(self, request: Start) -> Game:
        return self.live_game(Plan.asked_by(request, self.names))

    def awaiting_consent(self, request: Open | Start) -> list[ModInfo]:
        """The mods whose code it would run, and that the player has yet to agree to."""
        ids = [request.mod or ""]
        if isinstance(request, Start):
            if request.shipped_only:
                return []
            ruleset = self.catalog.content("ruleset").get(request.ruleset)
            twists = request.rules.get("mods")
            ids += ruleset.mods if ruleset else ()
            ids += map(str, twists) if isinstance(twists, Collection) else ()
        needed = needing_consent(self.catalog, ids)
        return [mod for mod in needed if mod.awaits_trust or mod.id not in self.agreed]

    def plan_of(self, game: Game) -> Plan:
        """A plan for another game like this one, with the mod that was switched on for it."""
        request = self.window.started_by(game)
        if request and not self.awaiting_consent(request):
            return Plan.asked_by(request, self.names)
        owner = game.rules.id.partition(":")[0]
        states = [
            each.mods[owner].state for each in (self.catalog, game.catalog) if owner in each.mods
        ]
        mod = owner if states == ["off", "on"] else None
        return replace(choices.plan_of(game), names=self.names, mod=mod)

    def is_shipped_only(self, game: Game) -> bool:
        """Whether it is played with none of the player's mods, config or profiles."""
        request = self.window.started_by(game)
        return bool(request and request.shipped_only)

    def next_plan(self) -> Plan:
        """The plan of the game that Play would start, with its ruleset and seats spelt out."""
        game = self.new_game()
        seats = with_addresses(game, self.plan.seats if self.plan else None)
        return replace(self.plan_of(game), seats=seats)

    def drop_twists(self) -> None:
        """Clear the twists. They last through Play again, and end at the start screen."""
        self.plan = self.plan and replace(self.plan, twists=())

    def open(self, path: Path) -> Game | Replay:
        """Read a save or a replay, and switch on its mode's mod if that needs no consent."""
        opened = self.catalog.open(path, prepare=False)
        game = opened if isinstance(opened, Game) else opened.game
        if game.problems and (whole := self._open_as_shipped(path)):
            return whole
        mod = game.catalog.mods.get(game.rules.id.partition(":")[0])
        if (
            game.problems
            and mod
            and mod.state != "on"
            and not needing_consent(self.catalog, [mod.id])
        ):
            return self.catalog.with_mod(mod.id).open(path)
        return opened

    def _open_as_shipped(self, path: Path) -> Game | Replay | None:
        """A game that is played without the config, which may have switched its mods off."""
        with suppress(GlowsnakeError):  # only the player's mods may know its format
            opened = choices.shipped_catalog(safe=self.catalog.safe).open(path, prepare=False)
            if self.is_shipped_only(opened if isinstance(opened, Game) else opened.game):
                return opened
        return None

    def new_game_like(self, game: Game, draft: Draft | None = None) -> Game:
        """A new game with the rules and seats of another, and on a drawn board if one is given."""
        plan = self.plan_of(game)
        if draft is None:
            return self.live_game(plan)
        if game.level and game.level.id != game.rules.level:  # it was drawn in a later round
            plan = replace(plan, rules={**plan.rules, "level": game.level.id})
        # With the same seed the snakes start where they did, clear of what was drawn.
        return draft.lay_on(self.live_game(plan, game.seed))

    def choose(self, plan: Plan) -> None:
        """Use this plan from now on, and store it. It is used even if storing it raises."""
        self.plan = plan
        choices.remember(self.catalog, plan)

    def name_player(self, player: int, name: str) -> None:
        if self.plan:
            self.plan = self.plan.named(player, name)
            choices.remember_names(self.plan.names)

    def remember_known(self) -> None:
        if self.plan and not self.known <= choices.recall_known():
            with suppress(GlowsnakeError):  # at worst, the player is told twice
                choices.remember_known(self.known)

    def await_config(self, load: Callable[[], Catalog]) -> None:
        """Call `load` whenever the config changes.

        For a catalog that was loaded without the config.
        """
        self._load_with_config = load

    def configured(self, place: tuple[str, ...]) -> object:
        """What the config has under these keys, or None."""
        value: object = self._config
        for key in place:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def configure(self, changes: Mapping[tuple[str, ...], object]) -> None:
        """Write changes to the config and reload. If that fails, undo them and raise."""
        before = {place: self.configured(place) for place in changes}
        glowsnake.edit_config(changes)
        try:
            self.reload([Edit.CONFIG], None)
        except GlowsnakeError:
            try:
                glowsnake.edit_config(before)
            except GlowsnakeError:  # the old value was a wrong one, and so the default was in use
                glowsnake.edit_config(dict.fromkeys(before))
            raise

    def set_option(self, name: str, value: object) -> None:
        """Set an option and store it in the config. It applies even if storing it raises."""
        self.options = self.options.model_copy(update={name: value})
        glowsnake.edit_config({("options", name): value})
        others = self._config.get("options")
        self._config["options"] = {**(others if isinstance(others, dict) else {}), name: value}

    def reload(
        self, edits: Collection[Edit], game: Game | None, *, even_if_broken: bool = False
    ) -> Game | None:
        """Apply edits. If they can concern `game`, return it carried over to the new mods.

        A broken edit raises `GlowsnakeError`, and leaves everything as it was. With
        `even_if_broken` the mods are taken as they are, as a new window would take them.
        """
        config = _read_config()
        trust_before, self._trust = self._trust, _read_trust()
        self._mods_edited |= Edit.MODS in edits or self._trust != trust_before
        unused_edited = Edit.UNUSED_MODS in edits
        if config == self._config and not (self._mods_edited or unused_edited or self._broken):
            return None
        self._broken = True
        with_config = self._load_with_config if config != self._config else None
        fresh = with_config() if with_config else self.catalog.reload(even_if_broken=even_if_broken)
        successor = None
        only_options = {**config, "options": 0} == {**self._config, "options": 0}
        other_mods_on = mods_on(fresh) != mods_on(self.catalog)
        if self._mods_edited or with_config or not only_options or other_mods_on:
            try:
                check_seats(self.start(fresh))
            except GlowsnakeError:
                if not even_if_broken:
                    raise
                self.start = Catalog.new_game  # the command line's game needed a mod that has gone
            game = None if game and self.is_shipped_only(game) else game  # no edit concerns it
            successor = game and self.plan_of(game).catalog(fresh).carry_over(game)
            # A mode that has just been switched on is what the player wants to play next.
            if self.plan and choices.usual_ruleset(fresh) != choices.usual_ruleset(self.catalog):
                self.plan = choices.plan_of(self.start(fresh)).with_names(self.plan.names)
            self.catalog = self.window.catalog = fresh
            if game and successor:
                self.profile.transfer(game, successor)
        elif unused_edited:
            self.catalog = self.window.catalog = fresh
        if with_config:
            self._load_with_config = None
        told = {problem.message for problem in self.catalog.problems}
        self.config_warnings = [each for each in fresh.problems if each.message not in told]
        self.options, self._config = fresh.options, config
        self._mods_edited = self._broken = False
        return successor


def _read_trust() -> bytes:
    """Read the trust file, to tell outside edits from this window's, which need no reload."""
    try:
        return (glowsnake.home() / TRUST).read_bytes()
    except OSError:
        return b""


def _read_config() -> dict[str, Any]:
    """A broken config gives a value unlike any valid one, so a reload runs and reports it."""
    try:
        return glowsnake.read_config()
    except GlowsnakeError as error:
        return {"broken": str(error)}
