"""Records the keys that win missions with every star, into moves/CHAPTER.toml.

    python -m mods.games.journey.tests.record dewdrops beetle_run

It follows a mission's list in aims/CHAPTER.toml, or with none the default AI. After a death it
takes back some moves, strays, and tries again. The first aim that can be reached counts:

    "gem"                                       the nearest food, tile or creature of this name
    "food"                                      the nearest of all that AIs would go for
    { to = [4, 7] }                             a cell
    { to = "drum", at = [4, 7], going = "up" }  only the one there, and entered this way
    { to = "beetle", going = "its way" }        from behind
    { to = "pond", by = [0, -2] }               a cell beside it
    { to = "drum", hits = "crate" }             entered so that it would roll into this
    { to = "sentry", shoot = "rivet" }          line up with it, and use this action
    { to = "keg", near = ["golem", 4] }         only one with that within so many cells
    { to = "fry", beyond = 6 }                  only one that is further than this from the head
    { press = "dash" }                          use an action now
    {}                                          ask the default AI

Any aim may have an `if`, which is a formula, and a `level`. A tile whose name ends in _up, _down,
_left or _right is taken to carry the snake that way.
"""

import argparse
import copy
import random
import textwrap
import tomllib
from collections import Counter

import glowsnake

from .hands import BY_LETTER, MOVES, Hands
from .route import Route, next_key

STALL_MS = 30_000
MOVES_BETWEEN_SAVES = 20


class Attempt:
    """One game, which can be taken back to an earlier move."""

    def __init__(self, catalog, mission, seed):
        self.catalog, self.hands = catalog, Hands(catalog.new_game(mission, seed=seed, strict=True))
        self.times, self.saves = [0], []
        self.gain, self.gained_ms = None, 0

    def move(self, key):
        """Press it as soon as a person could, if that is before the snake moves."""
        hands, due = self.hands, self.hands.snake.due_ms
        if len(self.times) % MOVES_BETWEEN_SAVES == 1:
            self._save()
        if key and BY_LETTER.get(key) is not hands.snake.heading and not hands.snake.frozen:
            for ms in (hands.game.now_ms + 1, (hands.game.now_ms + due) // 2, due - 1):
                hands.wait_until(ms)
                if not (hands.game.over or hands.why_not_now()):
                    hands.press(key)
                    break
        hands.wait_until(due)
        game, snake = hands.game, hands.snake
        self.times.append(game.now_ms)
        gain = (game.round, snake.score, game.rules["campaigns:goal"].progress(game, snake))
        if gain != self.gain:
            self.gain, self.gained_ms = gain, game.now_ms

    def _save(self):
        memory = {k: copy.copy(v) for k, v in vars(self.hands).items() if k != "game"}
        self.saves.append((self.hands.game.now_ms, self.hands.game.snapshot(), memory))

    def take_back(self, moves):
        del self.times[max(len(self.times) - moves, 1) :]
        until, pressed = self.times[-1], self.hands.pressed
        self.saves = [each for each in self.saves if each[0] <= until]
        since, snapshot, memory = self.saves[-1]
        self.hands = Hands(self.catalog.restore(snapshot, strict=True))
        vars(self.hands).update({key: copy.copy(value) for key, value in memory.items()})
        self.hands.play([each for each in pressed if since < each[0] < until])
        self.hands.wait_until(until)


def attempt(catalog, mission, aims, seed, most_deaths):
    """The hands that have played, and why they gave up, or None."""
    run, chance = Attempt(catalog, mission, seed), random.Random(seed)
    deaths, strays = Counter(), 0
    while not (game := run.hands.game).over or not any(each.human for each in game.winners):
        if run.hands.snake.deaths or game.over:
            deaths[game.now_ms // 2000] += 1
            stuck = deaths[game.now_ms // 2000]
            if deaths.total() > most_deaths:
                return run.hands, f"keeps dying of {run.hands.snake.died_of or game.ended}"
            run.take_back(chance.randint(2, 4 + 2 * stuck))
            strays = chance.randint(1, 2 + stuck // 6)
        elif game.now_ms > run.gained_ms + STALL_MS:
            return run.hands, "gains nothing"
        elif strays and (safe := Route(game).safe_ways()):
            strays -= 1
            run.move(chance.choice(safe).letter)
        else:
            run.move(None if run.hands.snake.frozen else next_key(game, aims))
    stars = game.rules["campaigns:goal"].stars
    missed = [each.text for each in stars if not game.calculate(each.condition, run.hands.snake)]
    return run.hands, f"misses {missed}" if missed else None


def picture(game):
    """Tiles by their first letters, foods as *, creatures as ?, and the snake as @oo."""
    glyphs = {tile.cell: "#" if tile.content.stands else tile.name[0] for tile in game.tiles}
    glyphs |= {food.cell: "*" for food in game.foods}
    glyphs |= {cell: "?" for each in game.emit("creatures_all") or () for cell in each.cells}
    glyphs |= dict.fromkeys(game.snakes[0].body, "o") | {game.snakes[0].head: "@"}
    width, height = game.size
    return "\n".join("".join(glyphs.get((x, y), ".") for x in range(width)) for y in range(height))


def store(file, mission, seed, pressed):
    runs = tomllib.loads(file.read_text()) if file.exists() else {}
    runs[mission] = {"seed": seed, "keys": " ".join(f"{ms}:{key}" for ms, key in pressed)}
    parts = []
    for name, run in sorted(runs.items()):
        keys = textwrap.fill(run["keys"].strip(), 100)
        parts.append(f'[{name}]\nseed = {run["seed"]}\nkeys = """\n{keys}\n"""\n')
    file.write_text("# Written by record.py.\n\n" + "\n".join(parts))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("missions", nargs="+")
    parser.add_argument("--seeds", type=int, default=1, help="how many to try")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--deaths", type=int, default=60, help="then it gives up on a seed")
    options = parser.parse_args()
    catalog = glowsnake.load(enable=["journey"])
    for problem in catalog.problems:
        print(problem)
    chapters = {
        mission.partition(":")[2]: chapter.name.split()[-1].lower()
        for chapter in catalog.get("campaign", "journey").chapters
        for mission in chapter.missions
    }
    for mission in options.missions:
        file = f"{chapters[mission]}.toml"
        listed = tomllib.loads((MOVES.parent / "aims" / file).read_text()).get(mission, [{}])
        aims = [{"to": each} if isinstance(each, str) else each for each in listed]
        for seed in range(options.first_seed, options.first_seed + options.seeds):
            hands, trouble = attempt(catalog, f"journey:{mission}", aims, seed, options.deaths)
            game = hands.game
            where = f"at {game.now_ms / 1000} s, in {game.level.id}"
            print(f"{mission}, seed {seed}: {trouble or 'won'} {where}")
            if not trouble:
                store(MOVES / file, mission, seed, hands.pressed)
                break
        else:
            print(picture(game))


if __name__ == "__main__":
    main()
