import argparse

from glowsnake import Catalog
from glowsnake.tools import play_out


def main(arguments: list[str], catalog: Catalog) -> int:
    parser = argparse.ArgumentParser(prog="glowsnake my_mod")
    parser.add_argument("--seed", type=int, default=1, help="decides all chance")
    options = parser.parse_args(arguments)

    game = catalog.new_game(seed=options.seed)
    game.autopilot()
    play_out(game, max_moves=200)
    print(f"After {game.moves} moves the score is {game.snakes[0].score}.")
    return 0  # the exit status
