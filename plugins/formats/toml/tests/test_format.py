import tomllib


def test_the_file_is_the_snapshot_as_plain_toml(glowsnake, tmp_path):
    catalog, path = glowsnake.load(isolated=True), tmp_path / "game.toml"
    game = catalog.new_game("", seed=-5, names=['Zoë "蛇" \\'])
    game.advance(350)
    catalog.save(game, path)
    data = path.read_bytes()
    assert tomllib.loads(data.decode()) == game.snapshot()
    assert catalog.open(path).snapshot() == game.snapshot()
