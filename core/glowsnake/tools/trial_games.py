"""Playing a few short games with some mods, to find the mistakes that only show in play."""

from collections.abc import Iterator, Sequence
from typing import Any

from glowsnake.api.catalog import Catalog
from glowsnake.api.game import Game
from glowsnake.api.replay import Replay
from glowsnake.api.starter import begin_and_record
from glowsnake.content.fields import event_key
from glowsnake.content.formulas.formula import Formula
from glowsnake.content.names import noun
from glowsnake.engine import start
from glowsnake.engine.rules.game import profiles
from glowsnake.loader.build.merging import Entry
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, Problem, quoted, suggest

_MOVES = 150
_BETWEEN_FRAMES = 10
_WRITING = {"counter read": "counter written", "profile read": "profile written"}
_MOST_RULESETS = 4
_MOST_FOODS = 12
_LARGEST_BOARD = 10_000


def try_out(catalog: Catalog, mods: Sequence[FoundMod]) -> Iterator[Problem]:
    """A fault is an error. An entry that never fired, or an inexact game, is a warning."""
    ids = {mod.id for mod in mods}
    # A built-in plugin that fails has most likely been led to it by one of these mods.
    built_in = {mod.id for mod in catalog.mods.values() if mod.origin == "built-in"}
    entries = [e for e in catalog._build.entries.values() if e.mod in ids]
    entries = [entry for entry in entries if entry.id in catalog.content(entry.kind)]
    fired: set[str] = set()
    written: dict[str, set[str]] = {"game": set(), "snake": set()}
    faulty: set[str | None] = set()
    played: set[str | None] = {None}
    rulesets = _rulesets(catalog, entries)
    games = [(ruleset, seed) for seed in (1, 2) for ruleset in rulesets][: max(len(rulesets), 3)]
    for ruleset, seed in games:
        try:
            game = _play(catalog, ruleset, seed, entries, fired)
        except GlowsnakeError:
            continue  # a ruleset that cannot start has been reported already
        played.update(game.rules.lineage)
        how = _inexact(game)
        _finish(game)
        written["game"].update(game._world.counters)
        written["snake"].update(*(snake._counters for snake in game.snakes))
        faults = [problem for problem in game.problems if problem.mod in ids | built_in]
        yield from (problem for problem in faults if problem.mod not in faulty)
        faulty |= {problem.mod for problem in faults}
        suspects = [mod for mod in mods if mod.plugin and mod.id not in faulty]
        if how and not faults and suspects:
            faulty |= {mod.id for mod in suspects}
            named = " or ".join(quoted(mod.id) for mod in suspects[:8])
            words = f"with the mod {named}, a game of {quoted(game.rules.name)} {how}."
            remedy = "Keep all state in mod.store, and take chance from mod.random."
            file = (suspects[0].plugin or suspects[0].folder).shown
            yield Problem(file, 1, f"{words} {remedy}", suspects[0].id, warning=True)
    yield from _confused_counters(catalog, entries, written)
    for entry in entries:
        reacts = entry.kind in catalog._build.kinds.reactions
        is_idle = reacts and entry.id not in fired and entry.mod not in faulty
        if is_idle and _had_a_chance(catalog, entry, played):
            words = f"never fired in {len(games)} short trial games. Check its event and condition."
            yield entry.key.problem(
                f"the {noun(entry.kind)} {quoted(entry.key)} {words}", warning=True
            )


def _had_a_chance(catalog: Catalog, entry: Entry, played: set[str | None]) -> bool:
    """One with neither an event nor a condition goes by the clock, and may not be due so soon."""
    content = catalog.content(entry.kind)[entry.id]
    has_event = event_key(type(content)) in entry.table
    has_condition = any(isinstance(value, Formula) for _, value in content)
    return (has_event or has_condition) and getattr(content, "ruleset", None) in played


def _confused_counters(
    catalog: Catalog, entries: list[Entry], written: dict[str, set[str]]
) -> Iterator[Problem]:
    """Counters that are read only as the game's but were set only for snakes, or the reverse."""
    uses = catalog._build.validation.uses
    everywhere = {use[:2] for used in uses.values() for use in used}
    for entry in entries:
        for whose, other in (("game", "snake"), ("snake", "game")):
            for name in sorted(written[other] - written[whose]):
                read = (f"{whose} counter read", name, entry.mod)
                elsewhere = (f"{other} counter read", name) in everywhere
                if read in uses.get((entry.kind, entry.id), ()) and not elsewhere:
                    bare = name.partition(":")[2]
                    words = f"it reads {whose}.vars.{bare}, but only {other}.vars.{bare} was set."
                    yield entry.key.problem(
                        f"{words} Read that one, or write {whose}.{bare} in add or set.",
                        warning=True,
                    )


def unset_counters(catalog: Catalog, mod: FoundMod) -> Iterator[Problem]:
    """A counter or a remembered number that a mod reads but nothing writes is probably a typo."""
    uses = catalog._build.validation.uses
    written = {(how, name) for used in uses.values() for how, name, _ in used}
    for key, used in uses.items() if not mod.plugin else ():
        for how, name, author in sorted(used, key=str):
            writing = _WRITING.get(how)
            is_own = author == mod.id and (how == "counter read" or name.startswith(f"{mod.id}:"))
            if writing and is_own and (writing, name) not in written:
                alike = sorted(each for did, each in written if did == writing)
                own = [each.partition(":")[2] for each in alike if each.startswith(f"{mod.id}:")]
                bare, entry = name.partition(":")[2], catalog._build.entries[key]
                what = f"the counter {quoted(bare)}" if how == "counter read" else f"profile.{bare}"
                words = f"nothing sets {what}, so it is always 0."
                words += suggest(bare, own)
                place = entry.key.path if entry.mod == mod.id else ()
                yield mod.problem(place, words, warning=True)


def _rulesets(catalog: Catalog, entries: list[Entry]) -> list[str | None]:
    """The mods' own rulesets, those that their entries name, and the default."""
    uses = catalog._build.validation.uses
    own = [entry.id for entry in entries if entry.kind == "ruleset"]
    named = [i for e in entries for kind, i, _ in uses.get((e.kind, e.id), ()) if kind == "ruleset"]
    usual = catalog.get("ruleset")
    return [*dict.fromkeys([*own, *sorted(named), usual.id if usual else ""])][:_MOST_RULESETS]


def _play(
    catalog: Catalog, ruleset: str | None, seed: int, entries: list[Entry], fired: set[str]
) -> Game:
    """AIs play, with the mods' foods put in their way and their actions used."""
    game = catalog._blank_game(ruleset, {}, seed, strict=False)
    world = game._world
    world.guard.quiet = True

    def watch(hook: str, arguments: dict[str, Any]) -> None:
        if hook not in world.contents.events:  # it tells of an entry that has fired
            fired.update(arguments.values())

    game.watch(watch)
    start.add_snakes(world)
    start.lay_out(world)
    begin_and_record(world)
    game.autopilot()
    if game.size[0] * game.size[1] > _LARGEST_BOARD:
        return game
    foods = [entry.id for entry in entries if entry.kind == "food"][:_MOST_FOODS]
    for move in range(_MOVES):
        snake = game.snakes[0]
        for action in game.actions if move % 25 == 0 else ():
            game.act(snake, action)
        if (turn := move % (_MOVES // 2)) < len(foods) and foods[turn] in game.catalog.content(
            "food"
        ):
            ahead = game.next_cell(snake.head, snake.heading)
            if ahead and game.place(foods[turn], ahead):
                game.steer(snake, snake.heading)
        game.step()
        if move % _BETWEEN_FRAMES == 0:
            game.scene()  # so that `draw` and the meters are tried too
    return game


def _inexact(game: Game) -> str | None:
    """Play on a little in the game and in a restored copy. Then replay it."""
    twin = game.catalog.restore(game.snapshot())
    twin._world.guard.quiet = True
    for each in (game, twin):
        for _ in range(_MOVES // 3):
            each.step()
    if twin.digest() != game.digest():
        return "goes on differently once it is restored"
    replay = Replay(game.catalog, game.replay())
    replay.game._world.guard.quiet = True
    replay.advance(replay.length_ms)
    return replay.mismatch and "does not replay exactly"


def _finish(game: Game) -> None:
    """So that a death, the end and the keeping of profiles are tried too."""
    game.kill(game.snakes[0], killer=game.snakes[-1] if len(game.snakes) > 1 else None)
    game.step()
    game.end()
    profiles.collect(game._world)
