def test_it_is_the_default_and_tells_eight_seats_apart(glowsnake):
    catalog = glowsnake.load(isolated=True)
    theme = catalog.get("theme")
    assert (theme.id, len(set(theme.marks))) == ("glow:glow", 8)
    game = catalog.new_game("", seed=0, seats=["human"] * 8)
    usual, safe = ({s.color for s in game.scene(color_blind=on).snakes} for on in (False, True))
    assert (len(usual), len(safe)) == (8, 8)
    assert usual != safe
