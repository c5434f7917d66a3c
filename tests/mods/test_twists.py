"""The twenty twists: alone, in pairs and in any mix."""

import itertools
import random
import re
from pathlib import Path
from statistics import mean

import pytest

import glowsnake
from glowsnake import Direction, Replay

ROOT = Path(__file__).parents[2]
RULESETS = ["classic", "neon"]
SMALL = {"size": [16, 14]}  # meals come sooner


class Watched:
    """A game that an AI plays for a person, and what changed in its latest step."""

    def __init__(self, game):
        self.game, self.you, self.meals, self.moved = game, game.snakes[0], [], []
        self.walls, self.looked = len(game.find("wall")), None
        game.autopilot()
        game.watch(self.hear)

    def hear(self, hook, arguments):
        if hook == "food_eaten":
            self.meals.append((arguments["snake"], arguments["food"].cell))
        elif hook == "trigger_fired":
            self.fired.add(arguments["trigger"])

    def step(self):
        before = {food: food.cell for food in self.game.foods}
        self.meals, self.fired, self.looked = [], set(), None
        self.game.step()
        self.moved = [
            (food.cell[0] - x, food.cell[1] - y)
            for food, (x, y) in before.items()
            if food.cell != (x, y)
        ]

    @property
    def scene(self):
        self.looked = self.looked or self.game.scene()
        return self.looked

    def marked(self, icon):
        return any(icon in (mark.icon or "") for mark in self.scene.marks)

    def has(self, prefix):
        return any(item.id.startswith(prefix) for item in (*self.game.tiles, *self.game.foods))

    def mirrored(self):
        (width, height), image = self.game.size, self.game.snakes[-1]
        return image.body == [(width - 1 - x, height - 1 - y) for x, y in self.you.body]


SHOWS = {
    "armor": lambda w: w.marked("upright") or w.marked("level"),
    "arrows": lambda w: w.has("arrows:"),
    "borderless": lambda w: w.game.next_cell((0, 0), Direction.UP) is not None,
    "cheese": lambda w: any(s.opacity <= 0.1 for each in w.scene.snakes for s in each.segments),
    "delivery": lambda w: w.has("delivery:"),
    "dimension": lambda w: (
        any(item.faint for item in (*w.game.foods, *w.game.tiles))
        or any(s.opacity == 0.4 for each in w.scene.snakes for s in each.segments)
    ),
    "fog": lambda w: w.scene.darkness > 0.9 and w.scene.lights,
    "gates": lambda w: w.has("gates:"),
    "lockbox": lambda w: w.has("lockbox:"),
    "magnet": lambda w: w.moved and "winged:wingbeat" not in w.fired,
    "masonry": lambda w: len(w.game.find("wall")) > w.walls,
    "mines": lambda w: w.has("mines:"),
    "mirror": Watched.mirrored,
    "peaceful": lambda w: w.you.invulnerable and not w.you.deaths,
    "spikes": lambda w: w.has("spikes:"),
    "statue": lambda w: w.has("statue:"),
    "toadstool": lambda w: w.has("toadstool:"),
    "twin": lambda w: any(cell in snake.body[-2:] for snake, cell in w.meals if snake.length > 2),
    "winged": lambda w: "winged:wingbeat" in w.fired and any(dx and dy for dx, dy in w.moved),
    "wormhole": lambda w: w.marked("ring") and any(cell != s.head for s, cell in w.meals),
}
TWISTS = sorted(SHOWS)
MIXES = [sorted(random.Random(size).sample(TWISTS, size)) for size in (3, 4, 6, 8, 11, 15, 20)]


def play(catalog, ruleset, mix, rules):
    """Plays until each twist has shown itself and a meal is eaten. Checks a save and the replay."""
    unseen = {*mix, "a meal"}
    for seed in range(8):
        game = catalog.new_game(ruleset, seed=seed, rules=rules, strict=True)
        watched, resumed = Watched(game), None
        while not game.over and game.moves < 400 and (unseen or game.moves < 16):
            if game.moves == 8:
                resumed = catalog.restore(game.snapshot(), strict=True)
            watched.step()
            if resumed:
                resumed.step()
            unseen -= {"a meal"} if watched.meals else set()
            unseen -= {twist for twist in unseen & SHOWS.keys() if SHOWS[twist](watched)}
        assert (resumed or game).digest() == game.digest()
        assert catalog.restore(game.snapshot(), strict=True).digest() == game.digest()
        replay = Replay(catalog, game.replay())
        replay.seek(replay.length_ms)
        assert (replay.mismatch, replay.game.digest(), game.problems) == (None, game.digest(), ())
        if not unseen:
            return
    pytest.fail(f"in {ruleset}, {sorted(unseen)} never showed")


def test_there_are_twenty_and_they_are_short():
    mods = {id_: mod for id_, mod in glowsnake.load().mods.items() if mod.twist}
    assert sorted(mods) == TWISTS
    page, lines = (ROOT / "docs/bundled-mods.md").read_text("utf-8"), []
    for id_, mod in mods.items():
        assert (mod.state, bool(mod.description), bool(mod.icon)) == ("off", True, True)
        assert list(Path(mod.folder).glob("tests/test_*"))
        assert f"images/mods/twists/{id_}.jpg" in page
        texts = [file.read_text("utf-8") for file in Path(mod.folder).glob("*.py")]
        lines.append(sum(len(text.splitlines()) for text in texts))
    assert max(lines) <= 40
    assert lines.count(0) >= 12


def test_no_twist_shows_when_it_is_off():
    watched = Watched(glowsnake.load().new_game("classic", seed=1, rules=SMALL))
    for _ in range(80):
        watched.step()
        assert [twist for twist in TWISTS if SHOWS[twist](watched)] == []


@pytest.mark.parametrize("pair", list(itertools.combinations(TWISTS, 2)), ids="+".join)
def test_every_pair(pair):
    catalog = glowsnake.load(enable=pair)
    assert catalog.problems == ()
    for ruleset in RULESETS:
        play(catalog, ruleset, pair, SMALL)


@pytest.mark.parametrize("mix", MIXES, ids=len)
def test_a_random_mix(mix):
    catalog = glowsnake.load(enable=mix)
    assert catalog.problems == ()
    for ruleset in RULESETS:
        play(catalog, ruleset, mix, {})


@pytest.mark.parametrize("mix", [*([twist] for twist in TWISTS), *MIXES], ids="+".join)
def test_no_game_is_lost_before_the_first_key(mix):
    catalog = glowsnake.load(enable=mix)
    for ruleset, seed in itertools.product(RULESETS, range(8)):
        game = catalog.new_game(ruleset, seed=seed, strict=True)
        while game.snakes[0].moves < 3:
            game.step()
        assert game.snakes[0].deaths == 0, (ruleset, seed)


@pytest.mark.parametrize("twist", TWISTS)
def test_survivor_averages_ten_meals(twist):
    catalog, meals = glowsnake.load(enable=[twist]), []
    for seed in range(4):
        game = catalog.new_game("classic", seed=seed, seats=["survivor"], strict=True)
        eaten = game.snakes[0].eaten
        while not game.over and game.moves < 1000 and sum(eaten.values()) < 12:
            game.step()
        meals.append(sum(eaten.values()))
    assert mean(meals) >= 10


def test_neither_the_core_nor_the_frontend_names_a_twist_or_a_game():
    other_meanings = {"twin", "arrows", "spikes"}  # of a linked tile, of keys, a skin's shape
    names = {*TWISTS, "squads", "ghosts", "blaster", "rogue"} - other_meanings
    words = re.compile(rf"""["'`]({"|".join(names)})[:"'`]""")
    files = [*ROOT.glob("core/**/*.py"), *ROOT.glob("frontend/**/*.py")]
    files.remove(ROOT / "core/glowsnake/saves/mod_migrations.py")  # it knows what old saves hold
    assert len(files) > 50
    found = {file.name: words.findall(file.read_text("utf-8")) for file in files}
    assert {name: each for name, each in found.items() if each} == {}
