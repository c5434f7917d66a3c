"""Finding every mistake in some mods, whether or not they are switched on."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from glowsnake.api.catalog import Catalog
from glowsnake.api.load import load, watch_given_mods
from glowsnake.content.board_text import HEADS
from glowsnake.content.header import API, id_from
from glowsnake.content.kinds import Tile
from glowsnake.content.source import on_row
from glowsnake.engine.rules.snakes import joining
from glowsnake.engine.start import lay_out
from glowsnake.files.folder import MANIFEST
from glowsnake.grid import Cell
from glowsnake.loader.build.build import Build
from glowsnake.loader.build.merging import Entry
from glowsnake.loader.build.mod_info import ModInfo
from glowsnake.loader.build.selection import Choices
from glowsnake.loader.find.discovery import Installed, add_neighbours, discover
from glowsnake.loader.find.switched_off import withhold_switched_off
from glowsnake.loader.found_mod import FoundMod
from glowsnake.loader.trust import refusal
from glowsnake.locales.translation import Translation
from glowsnake.problems import GlowsnakeError, InputError, Problem, quoted, suggest
from glowsnake.tools.commands import broken_additions
from glowsnake.tools.translation_files import checked_translations
from glowsnake.tools.trial_games import try_out, unset_counters
from glowsnake.tools.trial_pages import try_pages
from glowsnake.tools.useless_lines import useless_lines
from glowsnake.tools.without_code import mistakes_in_data

_CELLS_NAMED = 4


@dataclass(frozen=True)
class Report:
    """What `check` has found."""

    mods: tuple[str, ...]
    """The ids of those that were checked."""
    problems: tuple[Problem, ...]
    """Errors and warnings, by file and line."""
    translations: tuple[Translation, ...] = ()
    """Each `.po` file of those mods with its font, so that a frontend can try its letters."""
    music: Mapping[str, bytes] = field(default_factory=dict, repr=False, compare=False)
    """Each music file of those mods by its path, so that a frontend can try its loop tags."""

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if not problem.warning]


def check(targets: Sequence[Path] = (), *, safe: bool = False) -> Report:
    """Check the mods at some paths or with some ids; with none, the config and all that is there.

    A few short games are played with them. Unless `safe`, their code is run if it is trusted or in
    a folder that is given. That of a zip which is given never is.
    """
    if targets:
        installed, mods = find_mods(targets, run_folders=True)
        return check_found(installed, mods, safe=safe, played=mods)
    try:
        catalog = load(player=True, safe=safe)
        installed, problems = catalog._build.installed, list(catalog.problems)
    except InputError as error:
        installed, problems = discover([], player=True)[0], list(error.problems)
    withhold_switched_off(installed)
    added = [mod for mod in installed.mods.values() if mod.origin != "built-in"]
    own = [mod for mod in added if not mod.shipped]
    found = check_found(installed, own, safe=safe, played=own)
    problems += found.problems
    # The examples are only loaded, since laying out all their boards takes seconds.
    examples = catalog_with(installed, [mod for mod in added if mod.shipped], safe)
    problems += [problem for problem in examples.problems if not problem.warning]
    return replace(found, mods=tuple(mod.id for mod in added), problems=_in_order(problems))


def find_mods(
    targets: Iterable[Path | ModInfo], *, run_folders: bool = False
) -> tuple[Installed, list[FoundMod]]:
    """The mods that paths or ids mean, among all others that they may require.

    With `run_folders`, the code in a folder that is given needs no trust. A `ModInfo` always means
    the installed mod, even if the working directory has a folder of that name.
    """
    watch_given_mods()
    present, given = discover([], player=True)[0], Installed(notes_crashes=True)
    known, found = present.mods, dict[str, FoundMod]()
    for target in targets:
        said, name = len(given.problems), str(target) if isinstance(target, Path) else target.id
        # Path.exists raises on a name that is too long.
        if isinstance(target, Path) and os.path.exists(target):  # noqa: PTH110
            if not given.add(target, "path") and len(given.problems) == said:
                words = f"there is no mod here. A mod is a folder with a {MANIFEST} in it."
                given.problems.append(Problem(name, 1, words))
        elif mod := known.get(id_from(name)):
            found[mod.id] = mod
        else:
            hint = suggest(name, known)
            raise GlowsnakeError(f"there is no file, folder or mod {quoted(name)}.{hint}")
    for mod in given.mods.values():
        if mod.folder.keeps:
            mod.withheld = "has code, which is never run from a zip"
        else:
            mod.given = run_folders
    found |= given.mods
    installed = replace(present.with_mods(found.values()), problems=given.problems)
    for mod in found.values():
        if mod.folder.keeps is None:
            add_neighbours(installed, mod.folder.path, [mod.id])
    withhold_switched_off(installed, found)
    # A shipped mod may have got a new id since it was found.
    by_folder = {mod.folder: mod for mod in installed.mods.values()}
    return installed, [by_folder.get(mod.folder, mod) for mod in found.values()]


def check_found(
    installed: Installed, mods: Sequence[FoundMod], *, safe: bool, played: Collection[FoundMod] = ()
) -> Report:
    """Those that are on by default are checked together, as a game has them; the rest alone."""
    usual = [mod for mod in mods if mod.header.enabled]
    together = catalog_with(installed, usual or mods[:1], safe)
    problems = [*installed.problems, *together.problems]
    rest = [mod for mod in mods if together.mods[mod.id].state == "off"]
    # One load for all the rest is quicker, but counts only if they cause each other no problem.
    quick = catalog_with(installed, rest, safe) if len(rest) > 1 else together
    translations: list[Translation] = []
    music: dict[str, bytes] = {}
    trials: defaultdict[Catalog, list[FoundMod]] = defaultdict(list)
    for mod in mods:
        catalog = together
        if together.mods[mod.id].state != "on" and mod.id not in together._build.errors:
            clean = not quick.problems and quick.mods[mod.id].state == "on"
            catalog = quick if clean else catalog_with(installed, [mod], safe)
        problems += [*mod.problems, *catalog.problems]
        translations += () if mod.shipped else checked_translations(mod, problems)
        music |= catalog._build.installed.assets.streamed(mod.id)
        info = catalog.mods[mod.id]
        if info.state == "on":
            problems += [*_problems_in_play(catalog, mod), *unset_counters(catalog, mod)]
            problems += broken_additions(catalog, mod)
            if mod in played:
                trials[catalog].append(mod)
        elif info.state == "left out":
            problems += _problems_of_left_out_mod(installed, mod, info.reason, safe)
        elif mod.id not in catalog._build.errors:
            problems += _problems_besides_requirements(installed, mod, safe)
    for catalog, tried in trials.items():
        problems += [*useless_lines(catalog, tried), *try_out(catalog, tried)]
        problems += try_pages(catalog, tried)
    return Report(tuple(mod.id for mod in mods), _in_order(problems), tuple(translations), music)


def catalog_with(installed: Installed, mods: Iterable[FoundMod], safe: bool) -> Catalog:
    built_in = [mod for mod in installed.mods.values() if mod.built_in and mod.header.enabled]
    wanted = frozenset(mod.id for mod in (*built_in, *mods))
    return Catalog(Build(installed, Choices(wanted=wanted, safe=safe)))


def _problems_of_left_out_mod(
    installed: Installed, mod: FoundMod, reason: str, safe: bool
) -> list[Problem]:
    if safe or not (mod.has_code and refusal(mod)):
        words = f"not checked in full: it {reason}."
    else:
        words = f"its data was checked, but its code was not checked: it {reason}."
    mistakes = [] if safe else mistakes_in_data(installed, mod)
    return [mod.problem((), words, warning=True), *mistakes]


def _problems_besides_requirements(
    installed: Installed, mod: FoundMod, safe: bool
) -> list[Problem]:
    """The mistakes of a mod whose requirements fail, except those that the failure causes."""
    missing = [needed for needed in mod.requires if needed not in installed.mods]
    if mod.header.api > API:
        return []
    present = tuple(needed for needed in mod.requires if needed not in missing)
    lenient = replace(mod, header=mod.header.model_copy(update={"requires": present}))
    # A missing mod stands in as one that is switched off, so naming its content is no mistake.
    absent = {each: FoundMod(each, mod.folder, "path", mod.source) for each in missing}
    build = catalog_with(
        Installed(installed.mods | absent | {mod.id: lenient}), [lenient], safe
    )._build
    plugin = build.plugins.get(mod.id)
    expected = plugin.problems if plugin and plugin.lacks in missing else ()
    return [problem for problem in build.errors.get(mod.id, ()) if problem not in expected]


def _problems_in_play(catalog: Catalog, mod: FoundMod) -> Iterator[Problem]:
    """The problems that only appear once a board is laid out."""
    entries = [
        entry
        for (kind, full_id), entry in catalog._build.entries.items()
        if entry.mod == mod.id and kind in ("level", "ruleset") and full_id in catalog.content(kind)
    ]
    # Each set of mods needs a catalog of its own, and only the latest few are kept.
    for entry in sorted(entries, key=lambda entry: _mods_switched_on(catalog, entry)):
        try:
            find = _level_problems if entry.kind == "level" else _ruleset_problems
            yield from find(catalog, entry)
        except InputError as error:
            yield from error.problems
        except GlowsnakeError as error:
            yield entry.key.problem(f"{entry.kind}.{entry.key} cannot be played: {error}")


def _mods_switched_on(catalog: Catalog, entry: Entry) -> list[str]:
    """By a ruleset, or by those in which a level is tried."""
    ids = _rulesets_to_try(catalog, entry) if entry.kind == "level" else [entry.id]
    return sorted(name for each in ids for name in catalog.content("ruleset")[each].mods)


def _rulesets_to_try(catalog: Catalog, level: Entry) -> list[str]:
    """Of the rulesets that use a level, the first with each wall mode."""
    uses, ways_in = catalog._build.validation.uses, [level.id]
    for room in ways_in:  # a level that another names is played by that one's rulesets
        ways_in += [
            other
            for other in catalog.content("level")
            if other not in ways_in
            and any(used[:2] == ("level", room) for used in uses.get(("level", other), ()))
        ]
    by_walls = {
        rules.walls: full_id
        for full_id, rules in reversed(list(catalog.content("ruleset").items()))
        if rules.level in ways_in
        or any(used[:2] == ("level", level.id) for used in uses.get(("ruleset", full_id), ()))
    }
    return list(by_walls.values())


def _ruleset_problems(catalog: Catalog, entry: Entry) -> Iterator[Problem]:
    world = catalog._blank_game(entry.id, {}, 0, strict=False)._world
    world.guard.quiet = True
    for seat in world.rules.seats:
        joining.new_snake(world, seat, "")
    lay_out(world)
    yield from world.guard.problems


def _level_problems(catalog: Catalog, entry: Entry) -> Iterator[Problem]:
    board = next(key for key in entry.table if key == "board")
    level = catalog.content("level")[entry.id]
    starts = [cell for cell, glyph in level.picture.glyphs() if glyph in HEADS]
    for ruleset in _rulesets_to_try(catalog, entry) or [""]:
        game = catalog._blank_game(ruleset, {"level": entry.id}, 0, strict=False)
        game._world.guard.quiet = True
        lay_out(game._world)
        judged = f"in the ruleset {quoted(ruleset)}" if ruleset else "with a deadly edge"
        # With time to think and undo, a dead end is part of the puzzle.
        are_meant = level.flaws_are_meant or game.rules.turn_based
        dead_ends, unreachable = ([], []) if are_meant else game.flaws()
        linked = [t for t in game.tiles if isinstance(t.content, Tile) and t.content.linked]
        walled_in = [cell for cell in starts if cell in game._world.board.solids]
        flaws = {
            f"a seat's letter under a wall {judged}": walled_in,
            f"a dead end {judged}": dead_ends,
            f"cells that cannot be reached {judged}": unreachable,
            "a linked tile with no twin": [tile.cell for tile in linked if not tile.twin],
        }
        for flaw, cells in flaws.items():
            if cells := sorted(cells, key=lambda cell: cell[::-1]):
                words = f"level.{entry.key} has {flaw}: {_listed(cells)}."
                row = level.picture.typed_row(cells[0][1])
                yield on_row(board.problem(words, warning=True), board, row)


def _listed(cells: list[Cell]) -> str:
    named = "; ".join(f"row {y + 1}, column {x + 1}" for x, y in cells[:_CELLS_NAMED])
    more = len(cells) - _CELLS_NAMED
    return f"{named} and {more:,} more" if more > 0 else named


def _in_order(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(dict.fromkeys(problems), key=lambda each: (each.file, each.line)))
