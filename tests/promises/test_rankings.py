"""Scores that releases have stored stay in the rankings of their games."""

import shutil
import tomllib
from pathlib import Path

import pytest

import glowsnake
from glowsnake_frontend.player.records.rankings import merge_rankings, ranking_of
from glowsnake_frontend.player.records.scores import Scores
from support.modding import write_mod

DATA = Path(__file__).parent / "data/rankings"
GAMES = tomllib.loads((DATA / "games.toml").read_text("utf-8"))
BOARDS = ("scores-1.0.0.db", "scores-1.1.0.db", "scores-changes.db")


@pytest.mark.parametrize("name", GAMES)
def test_a_game_finds_its_own_old_score_and_no_other(home, name):
    played = GAMES[name]
    (home / "config.toml").write_text(played.get("config", ""))
    if "mod" in played:
        write_mod(home / "mods/extra", played["mod"])
    catalog = glowsnake.load(player=True)
    ranking = ranking_of(catalog.new_game(played["ruleset"], rules=played.get("rules")))
    scores = Scores(pytest.fail)
    for board in BOARDS:
        shutil.copy(DATA / board, home / "scores.db")
        assert [entry.name for entry in scores.best(ranking)] == [name], board
        listed = merge_rankings(scores.rankings(), catalog, ranking)
        assert sorted(e.name for each in listed for e in scores.best(each)) == sorted(GAMES), board
