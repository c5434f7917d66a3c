"""The flags of the commands that load mods or start a game."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import tomli

import glowsnake
from glowsnake import Catalog, Game, GlowsnakeError
from glowsnake.blocks import Start
from glowsnake_frontend.bots.addresses import named, seat_of, without_addresses
from glowsnake_frontend.platform import log_file

if TYPE_CHECKING:
    from glowsnake.internal import Addition

Command = Callable[..., Any]
ADDED = "mods' flags"
"""In a context's `meta`: each flag of a mod that was given, with its values."""


@dataclass(frozen=True)
class Flags:
    mods: tuple[Path, ...] = ()
    enable: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()
    safe: bool = False
    ruleset: str | None = None
    seed: int | None = None
    seats: tuple[str, ...] | None = None
    rules: dict[str, Any] = field(default_factory=dict)
    added: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The values of mods' flags, by the flag's id. A flag with no value has "" as its value."""
    request: Start | None = None
    """The game that one of those has asked for."""

    def additions(self, kind: str) -> "list[Addition]":
        """The commands or the flags that mods add. None of their code runs."""
        from glowsnake.internal import additions

        return additions(kind, self.mods, enable=self.enable, disable=self.disable, safe=self.safe)

    def load(self, *, quiet: bool = False, config: bool = True) -> Catalog:
        """The player's catalog. Its problems go to standard error."""
        catalog = glowsnake.load(
            self.mods,
            enable=self.enable,
            disable=self.disable,
            player=True,
            safe=self.safe,
            config=config,
        )
        log_file.note_mods(catalog)
        for problem in () if quiet else catalog.problems:
            click.echo(str(problem), err=True)
        for mod in () if quiet else catalog.mods.values():
            if mod.state == "left out":
                click.echo(
                    glowsnake.printable(
                        f'warning: the mod "{mod.id}" is left out: it {mod.reason}.'
                    ),
                    err=True,
                )
        return catalog

    def refuse_new_game_flags(self) -> None:
        if self.ruleset or self.seed is not None or self.seats or self.rules or self.request:
            raise click.UsageError(
                "a file has its own rules, seed and seats. Leave those flags out."
            )

    def with_added(self, given: "Sequence[tuple[Addition, tuple[str, ...]]]") -> "Flags":
        """These flags and mods' own, whose functions may refuse their values or choose the game."""
        enable = (*self.enable, *(flag.mod for flag, _ in given if flag.is_off))
        flags = replace(self, enable=enable, added={flag.id: values for flag, values in given})
        if not any("run" in flag.table or "extends" in flag.table for flag, _ in given):
            return flags
        from glowsnake.internal import call_addition

        try:
            catalog = flags.load(quiet=True)
        except GlowsnakeError:  # the command reports a broken config, if it needs the config
            catalog = flags.load(quiet=True, config=False)
        for flag, values in given:
            if catalog.mods[flag.mod].state != "on":
                flags.load()  # to say what is wrong with it
            answer = call_addition(catalog, "flag", flag.id, list(values))
            if isinstance(answer, Start):
                flags._check_request(answer, f"--{flag.typed}", catalog)
                flags = replace(flags, request=answer)
            elif answer is not None:
                raise GlowsnakeError(f"the flag {flag.id} must return a Start, or nothing.")
        return flags

    def _check_request(self, request: Start, flag: str, catalog: Catalog) -> None:
        from glowsnake_frontend.player.modes import needing_consent

        if self.ruleset or self.seed is not None or self.rules or self.request:
            raise click.UsageError(
                f"{flag} has its own rules and seed. Leave out any other flag that sets them."
            )
        for mod in needing_consent(catalog, [request.mod or ""]):
            raise GlowsnakeError(f'{flag} needs the mod "{mod.id}", which {mod.reason}.')

    def as_requested(self) -> "Flags":
        """These flags, with the rules and the seed of the game that a mod's flag has asked for."""
        if not (request := self.request):
            return self
        seats = self.seats or (tuple(request.seats) if request.seats else None)
        rules = dict(request.rules)
        return replace(self, ruleset=request.ruleset, seed=request.seed, rules=rules, seats=seats)

    def catalog(self, *, quiet: bool = False) -> Catalog:
        """The catalog for the game that these flags start."""
        if self.request:
            from glowsnake_frontend.player.choices import Plan

            own = (
                self.load(quiet=quiet)
                if not self.request.shipped_only
                else glowsnake.load(safe=self.safe)
            )
            return Plan.asked_by(self.request).catalog(own)
        return self.load(quiet=quiet)

    def new_game(
        self, catalog: Catalog, seed: int | None = None, names: Sequence[str] = ()
    ) -> Game:
        seed = self.seed if seed is None else seed
        seats, names = without_addresses(self.seats), names or named(self.seats)
        return catalog.new_game(self.ruleset, seed=seed, seats=seats, rules=self.rules, names=names)


def _seats(
    context: click.Context, parameter: click.Parameter, text: str | None
) -> tuple[str, ...] | None:
    if text is None:
        return None
    seats = tuple(seat.strip() for seat in text.split(","))
    if not all(seats):
        raise click.BadParameter("give a name for each seat, as in human,human.")
    return tuple(map(seat_of, seats))


def _rules(
    context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for pair in pairs:
        key, equals, text = (part.strip() for part in pair.partition("="))
        if not (key and equals and text):
            raise click.BadParameter(f"{pair!r} is not KEY=VALUE, as in lives=3.")
        try:
            (value,) = tomli.loads(f"value = {text}").values()
        except (ValueError, RecursionError):
            if text[0] in "[{\"'":
                raise click.BadParameter(f"the value of {key} is not valid TOML.") from None
            value = text
        *outer, last = (part.strip("\"' ") for part in key.split("."))
        table = rules
        for part in outer:
            if not isinstance(table.get(part), dict):
                table[part] = {}
            table = table[part]
        table[last] = value
    return rules


_LOADING = (
    click.option(
        "--mods",
        multiple=True,
        metavar="DIR",
        type=click.Path(exists=True, path_type=Path),
        help="Also load this mod, folder of mods or zip.",
    ),
    click.option("--with", "enable", multiple=True, metavar="ID", help="Switch a mod on."),
    click.option("--without", "disable", multiple=True, metavar="ID", help="Switch a mod off."),
    click.option("--safe", is_flag=True, help="Run no code but the built-in plugins'."),
)
_STARTING = (
    click.option("--ruleset", metavar="NAME", help="The rules to play by."),
    click.option("--seed", type=int, help="Decides all chance. Default: a new one each time."),
    click.option(
        "--seats",
        metavar="A,B",
        callback=_seats,
        help="Who plays: human, an AI's name or a bot's URL.",
    ),
    click.option(
        "--set",
        "rules",
        multiple=True,
        metavar="KEY=VALUE",
        callback=_rules,
        help="Change a rule: lives=3, size=[20,20]; or a setting: mods.MOD.NAME=3.",
    ),
)


def _collecting(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """A decorator that adds options to a command, and passes them as one `flags` argument."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def collect(**given: Any) -> Any:
            ours = {each.name: given.pop(each.name) for each in fields(Flags) if each.name in given}
            added = click.get_current_context().meta.pop(ADDED, ())
            return command(flags=Flags(**ours).with_added(added), **given)

        flagged: Command = collect
        for option in reversed(options):
            flagged = option(flagged)
        return flagged

    return decorate


def split_mod_flags(arguments: list[str]) -> tuple[Flags, list[str]]:
    """The flags that say which mods to load, and all other arguments. `--` ends the flags."""

    @click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
    @click.argument("rest", nargs=-1, type=click.UNPROCESSED)
    @mod_flags
    def split(flags: Flags, rest: tuple[str, ...]) -> tuple[Flags, list[str]]:
        return flags, list(rest)

    with split.make_context("glowsnake", list(arguments)) as context:
        parts: tuple[Flags, list[str]] = split.invoke(context)
    return parts


mod_flags = _collecting(*_LOADING)
game_flags = _collecting(*_STARTING, *_LOADING)
