import json


def test_the_file_is_the_snapshot_as_plain_json(glowsnake, tmp_path):
    catalog, path = glowsnake.load(isolated=True), tmp_path / "game.json"
    game = catalog.new_game("", seed=-5, names=['Zoë "蛇" \\'])
    game.advance(350)
    catalog.save(game, path)
    data = path.read_bytes()
    assert json.loads(data) == game.snapshot()
    assert catalog.open(path).snapshot() == game.snapshot()
