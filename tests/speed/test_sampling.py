"""The batched tries of `scatter` are those of the plain loop, draw for draw."""

import pytest

import glowsnake
from glowsnake import sampling


@pytest.mark.parametrize("size", [[4, 4], [8, 8], [21, 13], [512, 512]])
@pytest.mark.parametrize("scatter", [{"brick": 40}, {"mud": 100, "brick": 5}, {"portal": 7}])
def test_scatter_gives_the_games_of_the_plain_loop(monkeypatch, catalog, size, scatter):
    def digests():
        rules = {"size": size, "scatter": scatter}
        return [catalog.new_game("classic", seed=seed, rules=rules).digest() for seed in range(2)]

    batched = digests()
    monkeypatch.setattr(sampling, "try_cells", lambda random, cells, tries, attempt: tries)
    assert digests() == batched


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load(enable=["terrain"])
