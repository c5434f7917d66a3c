import argparse
from collections import Counter
from pathlib import Path
from typing import Any

from glowsnake import Catalog, Cell, Game, GlowsnakeError, Replay
from glowsnake.tools import play_out


class Deaths:
    """Counts where the snakes of some games die, and of what."""

    def __init__(self) -> None:
        self.cells, self.causes = Counter[Cell](), Counter[str]()

    def hear(self, event: str, arguments: dict[str, Any]) -> None:
        if event == "snake_died":
            self.cells[arguments["snake"].head] += 1
            self.causes[arguments["cause"]] += 1


def heatmap(arguments: list[str], catalog: Catalog) -> int:
    from .chart import print_map  # so that no other run of the game waits for `rich`

    options, deaths = _parser().parse_args(arguments), Deaths()
    if options.replays:
        games = [_watched(catalog, path, deaths) for path in options.replays]
    else:
        seeds = range(options.seed, options.seed + options.games)
        games = [_played(catalog, options, seed, deaths) for seed in seeds]
    if len({game.size for game in games}) > 1:
        raise GlowsnakeError("these games have boards of different sizes, so no one map fits them.")
    print_map(games, deaths.cells, deaths.causes)
    return 0


def _played(catalog: Catalog, options: argparse.Namespace, seed: int, deaths: Deaths) -> Game:
    game = catalog.new_game(options.ruleset, seed=seed, seats=options.seats)
    game.autopilot()
    game.watch(deaths.hear)
    play_out(game, options.max_moves)
    return game


def _watched(catalog: Catalog, path: Path, deaths: Deaths) -> Game:
    replay = catalog.open(path, prepare=False)
    if not isinstance(replay, Replay):
        raise GlowsnakeError(f"{path} is a save, not a replay.")
    replay.game.watch(deaths.hear)
    replay.advance(replay.length_ms)
    return replay.game


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError("give a whole number from 1")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("glowsnake heatmap", description="Shows where snakes die.")
    add = parser.add_argument
    add("replays", nargs="*", type=Path, metavar="REPLAY", help="count these, in place of AI games")
    add("--ruleset", metavar="NAME", help="the rules to play by")
    add("--seats", metavar="A,B", type=lambda text: text.split(","), help="the AIs that play")
    add("--games", metavar="N", type=_count, default=30, help="default: 30")
    add("--max-moves", metavar="N", type=_count, default=1000, help="of a game; default: 1000")
    add("--seed", metavar="N", type=int, default=1, help="of the first game; default: 1")
    return parser
