"""The scoreboard's file, and which games are ranked together."""

import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

import glowsnake
from glowsnake import GlowsnakeError
from glowsnake_frontend.player.records.rankings import Ranking, ranking_of
from glowsnake_frontend.player.records.scores import STEPS, Scores
from support.modding import write_mod

RANKING = Ranking("a:a", "", "A", "")
WRITER = """
import sys
from glowsnake_frontend.player.records.rankings import Ranking
from glowsnake_frontend.player.records.scores import Scores

for number in range(int(sys.argv[2])):
    Scores(sys.exit).add(Ranking("a:a", "", "A", ""), f"{sys.argv[1]}{number}", "x", number)
    print(number, flush=True)
"""


@pytest.fixture
def told():
    return []


@pytest.fixture
def scores(told):
    return Scores(told.append)


def writer(name, count):
    command = [sys.executable, "-c", WRITER, name, str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_the_highest_come_first_and_of_equals_the_earlier(scores):
    other = Ranking("a:a", "long", "A", "length 9")
    for name, score in ("low", 9), ("early", 10), ("late", 10), ("top", 100):
        scores.add(RANKING, name, name, score)
    scores.add(other, "apart", "apart", 50)
    assert [entry.name for entry in scores.best(RANKING, 3)] == ["top", "early", "late"]
    assert [scores.place(RANKING, name) for name in ("top", "late", "low")] == [1, 3, 4]
    assert (scores.place(other, "apart"), scores.place(RANKING, "apart")) == (1, 0)
    assert scores.rankings() == [RANKING, other]
    scores.clear(RANKING)
    assert scores.rankings() == [other]


def test_looking_makes_no_file(scores, home):
    assert scores.best(RANKING, 5) == scores.rankings() == []
    assert not list(home.iterdir())


def test_two_running_copies_lose_no_score(scores):
    with writer("a", 30) as first, writer("b", 30) as second:
        first.communicate()
        second.communicate()
    assert (first.returncode, second.returncode, len(scores.best(RANKING, 99))) == (0, 0, 60)


def test_a_copy_that_is_killed_while_it_writes_loses_nothing_stored(scores, told):
    with writer("a", 10**6) as process:
        stored = {f"a{process.stdout.readline().strip()}" for _ in range(20)}
        process.kill()
    assert stored <= {entry.token for entry in scores.best(RANKING, 10**6)}
    assert not told


@pytest.mark.parametrize("damage", ["text", "cut", "no table"])
def test_a_damaged_file_is_set_aside_and_the_player_told(scores, told, home, damage):
    path, earlier = home / "scores.db", home / "scores-damaged-1.db"
    earlier.write_text("from another day")
    scores.add(RANKING, "old", "old", 1)
    if damage == "no table":
        with closing(sqlite3.connect(path)) as file:
            file.execute("DROP TABLE scores")
    else:
        path.write_bytes(b"my notes\n" * 50 if damage == "text" else path.read_bytes()[:5000])
    damaged = path.read_bytes()
    scores.add(RANKING, "new", "new", 2)
    assert [entry.name for entry in scores.best(RANKING, 5)] == ["new"]
    assert (home / "scores-damaged-2.db").read_bytes() == damaged
    assert earlier.read_text() == "from another day"
    assert ["scores-damaged-2.db" in message for message in told] == [True]


def test_a_newer_file_is_refused_and_untouched(scores, home):
    with closing(sqlite3.connect(home / "scores.db")) as file:
        file.execute("PRAGMA user_version = 2")
    newer = (home / "scores.db").read_bytes()
    for use in (
        scores.rankings,
        lambda: scores.clear(RANKING),
        lambda: scores.add(RANKING, "", "", 1),
    ):
        with pytest.raises(GlowsnakeError, match="newer version"):
            use()
    assert [path.read_bytes() for path in home.iterdir()] == [newer]


def test_a_step_brings_an_old_file_up_even_for_a_look(scores, told, home, monkeypatch):
    scores.add(RANKING, "old", "old", 1)
    monkeypatch.setattr(
        "glowsnake_frontend.player.records.scores.STEPS", [*STEPS, ["UPDATE scores SET score = 9"]]
    )
    assert ([entry.score for entry in scores.best(RANKING, 5)], told) == ([9], [])
    with closing(sqlite3.connect(home / "scores.db")) as file:
        assert file.execute("PRAGMA user_version").fetchone() == (len(STEPS) + 1,)


@pytest.mark.parametrize(
    ("name", "encoding"), [("mod.toml", "utf-16"), ("MOD.TOML", "utf-8"), ("maze.zip", "utf-8")]
)
def test_a_new_level_is_no_change_however_it_is_saved(home, name, encoding):
    data = '[level.maze]\nboard = "....."'.encode(encoding)
    (home / "mods/maze").mkdir(parents=True)
    if name.endswith(".zip"):
        with zipfile.ZipFile(home / "mods" / name, "w") as zipped:
            zipped.writestr("mod.toml", data)
    else:
        (home / "mods/maze" / name).write_bytes(data)
    catalog = glowsnake.load(player=True)
    assert (catalog.mods["maze"].state, ranking_of(catalog.new_game()).variant) == ("on", "")


def test_a_full_disk_is_an_error_and_not_damage(scores, told, monkeypatch):
    scores.add(RANKING, "old", "old", 1)
    connect = sqlite3.connect

    def cramped(*arguments, **options):
        file = connect(*arguments, **options)
        file.execute("PRAGMA max_page_count = 1")
        return file

    monkeypatch.setattr(sqlite3, "connect", cramped)
    with pytest.raises(GlowsnakeError, match="full"):
        scores.add(RANKING, "new", "long" * 5000, 2)
    assert ([entry.name for entry in scores.best(RANKING, 5)], told) == (["old"], [])


def test_changed_rules_and_mods_are_ranked_apart_but_other_seats_and_new_levels_not(home):
    def ranking(config="", **choices):
        (home / "config.toml").write_text(config)
        return ranking_of(glowsnake.load(player=True).new_game("neon", **choices))

    usual = ranking()
    write_mod(home / "mods/maze", '[level.maze]\nboard = """\n.....\n.....\n.....\n"""')
    assert (usual.variant, usual.changes) == ("", "")
    assert ranking("[patch.food.apple]\n", seats=["human"]) == usual
    apart = [
        ranking(rules={"length": 9}),
        ranking("[mods]\nfog = true"),
        ranking("[mods]\nfog = true\n[settings.fog]\nradius = 3"),
        ranking("[mods]\nhazards = false"),
        ranking("[patch.food.apple]\nenabled = false"),
    ]
    words = ["length 9", "Fog", "Fog radius 3", "without Hazards", "changed Apple"]
    assert [each.changes.replace("3.0", "3") for each in apart] == words
    assert len({usual, *apart}) == 6


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"interval_ms": 80}, "speed 12.5"),
        ({"time_limit_s": 150}, "time limit 2:30"),
        ({"time_limit_s": 0}, "no clock"),
        ({"size": [20, 12], "strict_tail": True}, "size 20×12, strict tail on"),
    ],
)
def test_changed_rules_are_told_as_a_player_sets_them(rules, words):
    assert ranking_of(glowsnake.load().new_game("neon", rules=rules)).changes == words
