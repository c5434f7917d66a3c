"""Each built-in effect in each place that can hold it. A new effect must join `EFFECTS`."""

import json
import re
from functools import cache
from typing import NamedTuple

import pytest
import tomli_w

import glowsnake
from glowsnake.tools.useless_lines import useless_lines
from support.modding import write_mod

ITEM = {"source", "placed", "food"}
MARK = {"add": {"game": {"marks": 1}}}
POINT = {"score": 1}


class Row(NamedTuple):
    value: object
    needs: set = frozenset()
    """It acts wherever all this is at hand, and `mods check` names it everywhere else."""


EFFECTS = {
    "add": Row({"heat": 1}),
    "after": Row({"seconds": 0.005, "effects": POINT}),
    "attach": Row("mud", {"placed"}),
    "become": Row("mud", {"placed"}),
    "build": Row({"name": "mud", "clear": 0}),
    "cover": Row("ice", {"placed", "food"}),
    "darken": Row(True),
    "die": Row(True),
    "drift": Row(True, {"placed"}),
    "each": Row({"name": "moss", "within": 3, "effects": {"remove": True}}),
    "each_creature": Row({"name": "rock", "effects": {"vanish": True}}),
    "end": Row(True),
    "everyone": Row(POINT),
    "feed": Row(True, {"placed", "food"}),
    "fire": Row("rare"),
    "flip": Row(True),
    "for_creature": Row({"show": True}, {"creature"}),
    "for_met": Row({"show": True}, {"meeting"}),
    "for_owner": Row(POINT, {"creature"}),
    "grow": Row(2),
    "hurt": Row(1, {"creature"}),
    "interval_ms": Row(7),
    "join": Row(True),
    "killer": Row(POINT, {"killer"}),
    "land": Row(True, {"a timer of the strikes"}),
    "leader": Row(POINT),
    "leave": Row(True),
    "level": Row(True),
    "lives": Row(1),
    "morph": Row("dog", {"creature"}),
    "music": Row("showdown"),
    "nearby": Row({"radius": 4, "effects": POINT}),
    "offer": Row(["Yes"]),
    "one_of": Row([POINT]),
    "others": Row(POINT),
    "paint": Row(True, {"source"}),
    "pull": Row(True, {"placed"}),
    "push": Row(2, {"creature"}),
    "quicken": Row({"food": "bait", "every": 1, "by": 1, "times": 9}, {"food"}),
    "release": Row({"name": "dog", "at": "head"}),
    "remove": Row(True, {"placed"}),
    "reset": Row(True),
    "ring": Row("mud"),
    "say": Row("Hello"),
    "score": Row(1),
    "set": Row({"heat": 1}),
    "sever": Row(True, {"creature"}),
    "shake": Row(True),
    "shield": Row(5),
    "show": Row(True),
    "spawn": Row({"name": "mud", "radius": 2, "around": "tail"}),
    "speed": Row({"factor": 2, "seconds": 5}),
    "stamp": Row("mud"),
    "status": Row("glad"),
    "stir": Row(True, {"a timer of the creatures"}),
    "strike": Row("zap"),
    "stumble": Row(True),
    "tame": Row(True, {"creature"}),
    "teleport": Row(True),
    "theme": Row("night"),
    "trace": Row("mud"),
    "turn": Row("up"),
    "vanish": Row(True, {"creature"}),
    "veer": Row("down", {"creature"}),
    "warp": Row(True, {"creature"}),
    "when": Row({"min_length": 2, "then": MARK}),
}
SHARED = {
    "tile": {"mud": {}, "moss": {}, "key": {}},
    "food": {"bait": {"weight": 0, "effects": POINT}},
    "status": {"glad": {}},
    "theme": {"night": {}},
    "cover": {"ice": {"opener": "key", "icon": "box"}},
    "creature": {"dog": {"moves": "still"}, "rock": {"moves": "still", "count": 1}},
    "strike": {"zap": {"warns_s": 0.005}},
    "trigger": {"rare": {"every_s": 999, "effects": MARK}},
}
SHOT = {"moves": "straight", "every_s": 0.02, "health": 5}
A, B, AHEAD = (8, 6), (8, 16), (9, 6)


def eat(game, name):
    game.place(name, AHEAD)
    game.step()


def touch_head(game, name):
    release(game, name, game.place("moss", AHEAD))
    game.step()


def touch_body(game, name):
    """It leaves the rival's head and goes up, onto the snake's body."""
    game.set_body(rival := game.snakes[1], [(7, 7), (7, 8)])
    game.apply({"release": {"name": name, "at": "head", "owned": True}}, rival)
    game.set_body(rival, [B, (7, 16)])
    game.advance(15)


def meet(game, name):
    game.place("bait", (11, 8))
    game.set_body(snake := game.snakes[0], [(10, 8), (9, 8)])
    game.apply({"release": {"name": name, "at": "head", "owned": True}}, snake)
    lie_down(game)
    game.advance(15)


def release(game, name, item):
    game.apply({"release": {"name": name, "at": "source", "owned": True}}, game.snakes[1], item)
    game.remove(item)


def trigger(**keys):
    return lambda name, effects: {"trigger": {name: {"ruleset": name, "effects": effects, **keys}}}


def entry(kind, key="effects", **keys):
    return lambda name, effects: {kind: {name: {key: effects, **keys}}}


def action(name, effects):
    return {"action": {name: {"key": "q", "ruleset": name, "effects": effects}}}


def meets(name, effects):
    return {"creature": {name: SHOT | {"meets": {"bait": effects}}}}


class Place(NamedTuple):
    tables: object
    happen: object
    at_hand: set = frozenset()
    moot: set = frozenset()
    """Effects that run here, but find nothing to change."""


EATEN = {"source", "food"}
UNDER_A_HEAD = {"drift", "pull"}
ON_A_NEW_BOARD = {"each", "each_creature", "reset"}
ON_THE_DEAD = {"die", "flip", "grow", "reset", "stumble", "turn"}
PLACES = {
    "food": Place(entry("food", weight=0), eat, EATEN),
    "tile": Place(entry("tile"), eat, {"source", "placed"}, UNDER_A_HEAD),
    "at_bump": Place(entry("tile", "at_bump", blocks=True), eat, {"source", "placed"}, {"pull"}),
    "action": Place(action, lambda game, name: game.act(game.snakes[0], name)),
    "at_end": Place(
        entry("status", "at_end"), lambda game, name: game.give(game.snakes[0], name, 5)
    ),
    "at_start": Place(
        entry("ruleset", "at_start"), lambda game, name: game.start_round(), moot=ON_A_NEW_BOARD
    ),
    "at_meal": Place(entry("ruleset", "at_meal"), lambda game, name: eat(game, "bait"), EATEN),
    "creature": Place(entry("creature", moves="still", health=5), touch_head, {"creature"}),
    "at_body": Place(entry("creature", "at_body", **SHOT), touch_body, {"creature"}),
    "meets": Place(meets, meet, {"creature", "meeting", *ITEM}, {"for_met", "tame"}),
    "period": Place(trigger(every_s=0.01), lambda game, name: None),
    "step_ended": Place(trigger(on="step_ended"), lambda game, name: game.step()),
    "food_eaten": Place(trigger(on="food_eaten"), lambda game, name: eat(game, "bait"), EATEN),
    "food_spawned": Place(
        trigger(on="food_spawned"), lambda game, name: game.place("bait", (11, 8)), ITEM
    ),
    "item_expired": Place(
        trigger(on="item_expired"),
        lambda game, name: game.place("bait", (11, 8), lifetime_ms=5),
        EATEN,
    ),
    "snake_died": Place(
        trigger(on="snake_died"),
        lambda game, name: game.kill(game.snakes[0], killer=game.snakes[1]),
        {"killer"},
        ON_THE_DEAD,
    ),
}


@pytest.fixture(scope="module")
def catalog_of(tmp_path_factory):
    @cache
    def load(place):
        cases = {name: {name: row.value} for name, row in EFFECTS.items()} | {
            "nothing": {"score": 0}
        }
        if place == "food":  # it counts meals of the food that it is in
            cases["quicken"] = {"quicken": EFFECTS["quicken"].value | {"food": "case_quicken"}}
        if place == "at_start":  # or it would start rounds without end
            cases["level"] = {"when": {"if": "game.round < 3", "then": {"level": True}}}
        tables = {kind: dict(entries) for kind, entries in SHARED.items()} | {"ruleset": {}}
        for name, effects in cases.items():
            for kind, entries in PLACES[place].tables(f"case_{name}", effects).items():
                tables.setdefault(kind, {}).update(entries)
            rules = {"size": [24, 24], "seats": ["human", "human"], "lives": 3}
            tables["ruleset"].setdefault(f"case_{name}", {}).update(rules)
        catalog = glowsnake.load(
            [write_mod(tmp_path_factory.mktemp("mods") / "m", tomli_w.dumps(tables))]
        )
        assert catalog.problems == ()
        return catalog

    return load


def lie_down(game):
    for snake, (x, y) in zip(game.snakes[:2], (A, B), strict=True):
        game.set_body(snake, [(x - back, y) for back in range(5)])


def played(catalog, place, effect):
    game = catalog.new_game(f"case_{effect}", seed=1, strict=True)
    lie_down(game)
    for snake, (x, y) in zip(game.snakes[:2], (A, B), strict=True):
        game.adjust(snake, interval_ms=3)
        game.place("moss", (x + 1, y + 2))
    game.place("moss", (22, 22))
    PLACES[place].happen(game, f"case_{effect}")
    game.advance(19)
    return game


def outcome(game, effect):
    """What a player could notice, with the name of the case taken out."""
    state, scene = game.snapshot()["state"], game.scene()
    seen = [state["snakes"], state["items"], state.get("counters"), [s.tints for s in scene.snakes]]
    seen += [scene.theme.floor, scene.music, scene.shake, scene.darkness, scene.ended]
    seen += [scene.round, bool(scene.choice)]
    seen += [(event.kind, event.cells) for event in scene.events]
    seen += [
        (each.id, each.cell, each.heading, each.health, each.owner and each.owner.seat)
        for each in game.emit("creatures_all")
    ]
    return json.dumps(seen).replace(f"case_{effect}", "case")


def test_the_table_has_every_effect():
    assert sorted(EFFECTS) == sorted(
        e.partition(":")[2] for e in glowsnake.load().content("effect")
    )


@pytest.mark.parametrize("place", PLACES)
def test_an_effect_acts_wherever_it_has_what_it_needs(catalog_of, place):
    catalog = catalog_of(place)
    nothing = outcome(played(catalog, place, "nothing"), "nothing")
    acted = {name for name in EFFECTS if outcome(played(catalog, place, name), name) != nothing}
    expected = {name for name, row in EFFECTS.items() if row.needs <= PLACES[place].at_hand}
    assert sorted(acted ^ (expected - PLACES[place].moot)) == []
    warnings = useless_lines(catalog, [catalog._build.installed.mods["m"]])
    named = {re.search(r"case_(\w+)", warning.message)[1] for warning in warnings}
    assert named == EFFECTS.keys() - expected


def near(cells, middles, reach):
    """How many of the cells are within reach of each middle. No cell may be elsewhere."""
    counts = [sum(max(abs(x - mx), abs(y - my)) <= reach for x, y in cells) for mx, my in middles]
    assert sum(counts) == len(cells)
    return counts


@pytest.mark.parametrize(("place", "each"), [("period", [1, 1]), ("action", [1, 0])])
def test_with_no_item_it_acts_round_its_snake_or_else_round_each(catalog_of, place, each):
    def after(effect):
        return played(catalog_of(place), place, effect)

    def cells(game, name):
        return [item.cell for item in game.find(name)]

    moss = {(9, 8), (9, 18), (22, 22)}
    assert near(moss.difference(cells(after("each"), "m:moss")), [A, B], 3) == each
    assert near(cells(after("stamp"), "m:mud"), [A, B], 1) == [9 * n for n in each]
    assert near(cells(after("spawn"), "m:mud"), [(4, 6), (4, 16)], 2) == each
    assert near(after("release").emit("creatures_of", name="m:dog"), [A, B], 0) == each
    assert [snake.score for snake in after("nearby").snakes] == each
    assert after("when").counter("m:marks") == sum(each)
    bursts = [event.cells[0] for event in after("show").scene().events if event.kind == "burst"]
    assert [min(count, 1) for count in near(bursts, [A, B], 0)] == each


def test_with_an_item_it_acts_round_that_unless_it_asks_for_a_snake(catalog_of):
    def after(effect):
        return played(catalog_of("item_expired"), "item_expired", effect)

    assert near([tile.cell for tile in after("stamp").find("m:mud")], [(11, 8)], 1) == [9]
    assert after("release").emit("creatures_of", name="m:dog") == [A, B]


def test_only_the_effect_with_a_place_repeats_and_each_owns_its_creature(harness):
    toml = """
        [creature.dog]
        moves = "still"
        effects.die = true
        [trigger.t]
        on = "round_started"
        effects.release = { name = "dog", at = "head", owned = true }
        effects.add.game.times = 1
        effects.show = "Walkies"
    """
    game = harness(toml).game("> A . .\n> B . .")
    assert game.counter("m:times") == 1
    assert [event.cells for event in game.scene().events if event.text] == [()]
    for snake in game.snakes:
        game.set_body(snake, [(0, snake.seat)], glowsnake.Direction.RIGHT)
    game.step()
    assert [(snake.head, snake.alive) for snake in game.snakes] == [((1, 0), True), ((1, 1), True)]
