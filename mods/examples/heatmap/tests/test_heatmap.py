from click.testing import CliRunner

import glowsnake
from glowsnake_frontend.cli import glowsnake as program


def test_it_marks_the_cell_where_the_snake_of_a_replay_died(tmp_path):
    catalog = glowsnake.load()
    game = catalog.new_game("classic", seed=1, rules={"size": [9, 5], "walls": "solid"})
    game.advance(60_000)
    catalog.save(game.replay(), tmp_path / "crash.json")

    result = CliRunner().invoke(program, ["heatmap", *[str(tmp_path / "crash.json")] * 2])
    title, _, *rows = result.stdout.splitlines()
    x, y = game.snakes[0].head
    assert title == "Classic: 2 deaths in 2 games"
    assert rows[y].index("██") == 2 + 2 * x
    assert "".join(rows[:5]).count("██") == 1
    assert rows[-1].split()[::2] == ["edge", "2"]
