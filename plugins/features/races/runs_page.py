"""The page of best runs, each of which can be raced."""

from collections.abc import Callable

from glowsnake import Player
from glowsnake.blocks import Block, Button, Page, Start, Switch, Text

from . import best_runs, courses
from .best_runs import Run
from .race import in_moves, on_the_clock

_ICONS = {"goal": "flag", "named": "calendar-days", "seed": "dices"}


def ghosts_are_on(player: Player) -> bool:
    return not player.notes.get("off")


def switch_ghosts(player: Player, value: bool) -> None:
    player.notes["off"] = not value


def runs_page(player: Player) -> Page:
    hint = "Your best run appears whenever you play its game again."
    blocks: list[Block] = [
        Switch("Show ghosts", ghosts_are_on(player), switch_ghosts, icon="ghost", hint=hint)
    ]
    runs = best_runs.runs_of(player).values()
    blocks += [_button(player, run) for run in runs]
    if not runs:
        blocks.append(Text("Finish a game, and its ghost waits for you here.", centered=True))
    return Page(blocks, subtitle="To race a friend, drop their replay on this window.")


def _button(player: Player, run: Run) -> Button:
    label = "  ·  ".join(filter(None, (player.translate(run.title), run.detail)))[:200]
    spent = on_the_clock(run.ms) if run.moves is None else in_moves(player, run.moves)
    aside = spent if run.group == "goal" else f"{run.score:,}"
    return Button(label, racing(run), icon=_ICONS[run.group], aside=aside, hint=run.file)


def racing(run: Run) -> Callable[[Player], Start | None]:
    def race(player: Player) -> Start | None:
        if not (replay := run.open(player.catalog)):
            return started(player, "The replay of this run is damaged.")
        return started(player, courses.race_of(replay, player.catalog, {"shown": True}))

    return race


def started(player: Player, race: Start | str) -> Start | None:
    if isinstance(race, Start):
        return race
    player.notify(race, "ghost", color="#ffb02e")
    return None
