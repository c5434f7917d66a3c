"""Every effect at its largest, and a game that runs it a thousand times a second, many times over.

`tests/engine/test_runaway_effects.py` counts the work in a small scene, and fails for an effect
that is not listed here. `benchmarks/budget.py` times the largest scene.
"""

from pathlib import Path

import glowsnake

MOST = 10**9
LONG = "lifetime_s = 1e6"
NAMES = ", ".join(f"c{n} = 1" for n in range(500))
MANY = ", ".join(["{ score = 1 }"] * 400)
FORMULA = " + ".join(['count("wall")'] * 25)
OPTIONS = ", ".join([f"{{ name = 'x', if = '{FORMULA}', effects.score = 1 }}"] * 16)
NEST = "{{ {0} = {{ {0} = {{ {0} = {{ score = 1 }} }} }} }}"
AS_EACH = "{{ each_creature = {{ effects = {{ {0} }} }} }}"

ALONE = {
    "score": f"{{ score = {MOST} }}",
    "score by formula": f"{{ score = '{FORMULA}' }}",
    "grow": f"{{ grow = {MOST} }}, {{ grow = -{MOST} }}",
    "lives": f"{{ lives = {MOST} }}",
    "interval_ms": f"{{ interval_ms = {MOST} }}",
    "speed": "{ speed = { factor = 0.01, seconds = 1e6 } }",
    "shield": "{ shield = 1e6 }",
    "reset": "{ reset = true }",
    "die": "{ die = true }, { lives = 1 }",
    "status": f"{{ status = {{ name = 'mark', seconds = 1e6, amount = {MOST} }} }}",
    "teleport": "{ teleport = true }",
    "flip": "{ flip = true }",
    "paint": "{ grow = 2 }, { paint = { color = 'red', segments = 1 } }",
    "one_of": f"{{ one_of = [{MANY}] }}",
    "when": f"{{ when = {{ if = '{FORMULA}', then = {{ score = 1 }} }} }}",
    "when by formula": "{ add.n = 1 }, "
    f"{{ when = {{ min_score = 'snake.vars.n + {MOST}', then = [{MANY}] }} }}",
    "after": f"{{ after = {{ seconds = 1e6, effects = [{MANY}] }} }}",
    "others": NEST.format("others"),
    "everyone": NEST.format("everyone"),
    "leader": NEST.format("leader"),
    "killer": NEST.format("killer"),
    "nearby": "{ nearby = { radius = 1024, effects = { score = 1 } } }",
    "spawn": f"{{ spawn = {{ name = 'apple', count = 1000, {LONG} }} }}",
    "spawn nearby": "{ spawn = { name = 'apple', count = 1000, radius = 32 } }",
    "spawn linked": "{ spawn = { name = 'gate', count = 1000 } }",
    "show": f"{{ show = {{ text = '{'x' * 200}', number = {MOST} }} }}",
    "ring": f"{{ ring = {{ name = 'rug', {LONG} }} }}",
    "build": f"{{ build = {{ name = 'wall', clear = {MOST} }} }}",
    "stamp": f"{{ stamp = {{ name = 'rug', reach = 32, {LONG} }} }}",
    "trace": "{ trace = { name = 'rug', beside = true, moving = true } }",
    "each": "{ each = { effects = [] } }",
    "each nearby": "{ each = { within = 32, effects = [] } }",
    "each of a name": "{ each = { name = 'wall', within = 32, effects = [] } }",
    "add": f"{{ add = {{ {NAMES} }} }}",
    "set": f"{{ set = {{ {NAMES} }} }}",
    "release": "{ release = { name = 'hunter', count = 1000 } }",
    "morph": "{ morph = { into = 'scene:rock', every = ['scene:rock'] } }",
    "morph none": f"{{ morph = {{ into = 'scene:rock', every = {['biter'] * 500} }} }}",
    "theme": "{ theme = { name = 'glow', seconds = 1e6 } }",
    "music": "{ music = 'showdown' }",
    "shake": "{ shake = 10 }",
    "say": f"{{ say = '{'{game.moves}' * 20}' }}",
    "offer": f"{{ offer = {{ pick = 8, options = [{OPTIONS}] }} }}",
    "level": "{ level = { keep = ['length', 'statuses'] } }",
    "darken": "{ darken = { radius = 1024, seconds = 1e6 } }",
    "join": "{ join = { follows = true } }",
    "each_creature": "{ each_creature = { within = 1000, effects = [] } }",
    "hurt": AS_EACH.format("hurt = 1"),
    "tame": AS_EACH.format("tame = true"),
    "veer": AS_EACH.format("veer = 'aim'"),
    "push": AS_EACH.format("push = 32"),
    "warp": AS_EACH.format("warp = true"),
    "for_creature": AS_EACH.format("for_creature = { add = { creature.n = 1 } }"),
    "for_met": "{ release = { name = 'brawler', count = 1000, at = 'tail' } }",
    "release large": "{ release = { name = 'giant', count = 1000 } }",
    "score by creatures": '{ score = \'health("rock") + count("rock")\' }',
    "strike": "{ strike = { name = 'blast', at = 'random', count = 100 } }",
    "strike beams": "{ strike = { name = 'ray', at = 'random', count = 100 } }",
    "land": "{ strike = 'ray' }, { land = true }",
    "stir": "{ stir = true }",
    "turn": "{ turn = 'up' }",
    "stumble": "{ stumble = true }",
    "quicken": "{ quicken = { food = 'apple', every = 1, by = 100, times = 1000 } }",
    "fire": "{ fire = 'idle' }",
    "scurry": "{ 'mouse:scurry' = true }",
    "warn": "{ 'royale:warn' = 0 }",
    "close_in": "{ 'royale:close_in' = 0 }",
    "upgrade": "{ 'rogue:upgrade' = 'charm' }",
    "fall": "{ 'tumble:fall' = true }, { lives = 1 }",
    "squad": NEST.format("'squads:squad'"),
    "offer_crown": "{ 'squads:offer_crown' = true }",
}
FOR_EACH_FOOD = {
    "remove": "{ remove = true }",
    "become": "{ become = 'apple' }",
    "attach": "{ attach = 'rug' }",
    "cover": "{ cover = 'lid' }",
    "feed": "{ feed = true }, { spawn = 'apple' }",
    "drift": "{ drift = true }",
    "pull": "{ pull = true }",
}
BY_CREATURES = {
    "vanish": "{ vanish = true }",
    "for_owner": "{ for_owner = { score = 1 } }",
    "sever": "{ sever = { leaves = 'apple' } }",
}
ONLY_ONCE = {"end", "leave"}
"""After these there is no game, or no snake, for them to run in again."""
CASES = ALONE | FOR_EACH_FOOD | BY_CREATURES
"""By the effect's name, which more words may follow."""

SCENE = """
[mod]
requires = ["mouse", "rogue", "royale", "squads"]
[ruleset.crowded]
extends = "classic"
size = [{side}, {side}]
walls = "wrap"
seats = {seats}
length = {length}
lives = 5
max_lives = 5
interval_ms = 60_000
storm = {{ first_s = 1e6, every_s = 3600 }}
scatter = {{ wall = {crowd} }}
spawn.main = {{ count = {crowd}, foods = {{ apple = 1 }} }}
[creature.rock]
count = {rocks}
moves = "still"
every_s = 60
"""
WILD = """
[mod]
requires = ["scene", "mouse", "rogue", "royale", "squads", "tumble"]
[tile.rug]
[tile.gate]
linked = true
[status.mark]
[upgrade.charm]
[cover.lid]
icon = "box"
opener = "rug"
within = 2
[creature.biter]
[creature.brawler]
every_s = 0.02
health = 1e9
meets."*".for_met.hurt = 1
[creature.giant]
covers = 9
every_s = 0.02
moves = "chase"
passes = ["wall"]
timers.roar = { every_s = 0.02, effects = [] }
[strike.blast]
reach = 32
warns_s = 0
at_creature.hurt = 1
leaves = "rug"
[strike.ray]
shape = "beam"
width = 9
warns_s = 0.001
[trigger.idle]
every_s = 1e6
[creature.hunter]
moves = "chase"
aims_at = "food"
every_s = 0.02
"""


def _trigger(number, name, copies):
    effects = "[\n" + f"{CASES[name]},\n" * (1 if len(CASES[name]) > 2000 else copies) + "]"
    toml = f"[ruleset.r{number}]\nextends = 'scene:crowded'\n"
    if name in FOR_EACH_FOOD:
        effects = f"{{ each = {{ effects = {effects} }} }}"
    elif name in BY_CREATURES:
        toml += (
            f"[creature.c{number}]\nevery_s = 0.02\nat_body = {effects}\nmeets.rug = {effects}\n"
        )
        owned = str(name != "sever").lower()
        release = f"{{ name = 'c{number}', count = 1000, at = 'tail', owned = {owned} }}"
        effects = f"[{{ trace = 'rug' }}, {{ release = {release} }}]"
    trigger = f"[trigger.t{number}]\nruleset = 'r{number}'\nevery_s = 0.001\neffects = {effects}\n"
    return toml + trigger


def load(folder, *, side, length, crowd, copies):
    """A catalog in which the mod `wild` has a ruleset for each case."""
    scene = SCENE.format(
        side=side, length=length, crowd=crowd, rocks=crowd // 2, seats=["human"] * 8
    )
    wild = WILD + "".join(_trigger(number, name, copies) for number, name in enumerate(CASES))
    for name, toml in (("scene", scene), ("wild", wild)):
        Path(folder, name).mkdir()
        Path(folder, name, "mod.toml").write_text(toml, "utf-8")
    catalog = glowsnake.load([folder], enable=["mouse", "rogue", "royale", "squads", "tumble"])
    errors = [str(problem) for problem in catalog.problems if not problem.warning]
    assert not errors, errors
    return catalog


def start(catalog, name):
    return catalog.new_game(f"r{list(CASES).index(name)}", seed=1)


def play(game, ms):
    """As a player would who answers everything at once."""
    while game.now_ms < ms and not game.over:
        game.choose() if game.choice else game.advance(ms - game.now_ms)
