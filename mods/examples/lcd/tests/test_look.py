def test_everything_is_ink_on_green(glowsnake):
    game = glowsnake.game("> A * * #", legend={"*": "apple"}, moves={"A": "."}, isolated=True)
    scene = game.scene()
    assert {item.color for item in (*scene.foods, *scene.tiles)} == {"#26331c"}
    assert (scene.theme.glow, scene.theme.roundness) == (0, 0)
    assert b"sampler2D picture" in game.catalog.asset(scene.theme.shader)
    assert [event.sound for event in scene.events if event.kind == "eat"] == ["lcd:blip"]
