from glowsnake import Direction


def flaws(game, wraps):
    """Dead ends and unreachable cells, from the tiles alone and without the engine's paths."""
    width, height = game.size
    twins = {tile.cell: tile.twin.cell for tile in game.tiles if tile.twin}
    walls = {tile.cell for tile in game.tiles} - twins.keys()
    cells = {(x, y) for x in range(width) for y in range(height)} - walls - twins.keys()

    def beyond(cell, way):
        x, y = cell[0] + way.dx, cell[1] + way.dy
        cell = (x % width, y % height) if wraps else (x, y)
        return beyond(twins[cell], way) if cell in twins else cell

    exits = {cell: {beyond(cell, way) for way in Direction} & cells for cell in cells}
    reached, edge = set(), {game.snakes[0].head}
    while edge:
        reached |= edge
        edge = {near for cell in edge for near in exits[cell]} - reached
    return {cell for cell in cells if len(exits[cell]) < 2}, cells - reached


def test_the_check_finds_flaws(glowsnake):
    game = glowsnake.game("A . . # .\n. . . . #")
    assert flaws(game, wraps=False) == ({(3, 1), (4, 0)}, {(4, 0)})
    assert game.flaws() == ([(4, 0), (3, 1)], [(4, 0)])


def test_no_level_has_a_dead_end_or_an_unreachable_cell_in_any_wall_mode(glowsnake):
    catalog = glowsnake.load()
    assert sum(level.startswith("levels:") for level in catalog.content("level")) >= 8
    with_portals = set()
    for level in catalog.content("level"):
        for walls in ("solid", "wrap", "surround"):
            game = catalog.new_game("classic", seed=0, rules={"level": level, "walls": walls})
            assert flaws(game, walls != "solid") == (set(), set()), (level, walls)
            assert all(tile.twin for tile in game.tiles if tile.content.linked), level
            with_portals.update(level for tile in game.tiles if tile.twin)
    assert len(with_portals) >= 3


def test_random_bricks_make_none_either(glowsnake):
    catalog = glowsnake.load()
    layouts = set()
    for seed in range(30):
        game = catalog.new_game("cyber", seed=seed)
        layouts.add(frozenset(tile.cell for tile in game.find("brick")))
        assert flaws(game, wraps=False) == (set(), set()), seed
    assert [len(layout) for layout in layouts] == [8] * 30
    for level in catalog.content("level"):
        game = catalog.new_game("cyber", seed=1, rules={"level": level, "scatter": {"brick": 60}})
        assert flaws(game, wraps=False) == (set(), set()), level


def test_any_number_of_seats_start_whole_with_a_clear_run(glowsnake):
    catalog = glowsnake.load()
    setups = [(ruleset, {}) for ruleset in catalog.content("ruleset")]
    setups = [each for each in setups if "battlesnake" not in each[0]]  # its snakes start stacked
    setups += [("classic", {"level": level}) for level in catalog.content("level")]
    for ruleset, rules in setups:
        for count in range(1, 9):
            game = catalog.new_game(ruleset, seed=count, seats=["human"] * count, rules=rules)
            cells = {cell for snake in game.snakes for cell in snake.body}
            assert len(cells) == count * game.rules.length, (ruleset, rules, count)
            for food in game.foods:
                game.remove(food)
            for _ in range(4):
                game.step()
            assert all(s.died_of in (None, "food") for s in game.snakes), (ruleset, rules, count)


def test_every_ai_finds_food_on_every_level(glowsnake):
    catalog = glowsnake.load()
    for level in catalog.content("level"):
        for ai in catalog.content("ai"):
            game = catalog.new_game("neon", seed=1, seats=[ai], rules={"level": level}, strict=True)
            while game.moves < 200 and not game.snakes[0].eaten:
                game.step()
                assert not game.over, (level, ai)
            assert game.snakes[0].eaten, (level, ai)
