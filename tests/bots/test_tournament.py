import json
import threading
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from glowsnake import Replay
from glowsnake_frontend.cli.tournament import command
from glowsnake_frontend.cli.tournament.games import Referee, Result, pairings_of
from glowsnake_frontend.cli.tournament.roster import Roster
from glowsnake_frontend.cli.tournament.run_folder import RunFolder
from glowsnake_frontend.cli.tournament.schedule import Schedule
from glowsnake_frontend.cli.tournament.standings import standings_of
from glowsnake_frontend.cli.workers import Worker
from support.bots import circling
from support.modding import cli

AIS = 'games = 2\nrules.size = [7, 7]\n[players]\nCareful = "survivor"\n"../é" = "greedy"\n'


@pytest.fixture
def play(tmp_path):
    def run(roster, *flags):
        (tmp_path / "class.toml").write_text(roster, "utf-8")
        return cli("tournament", tmp_path / "class.toml", *flags)

    return run


@pytest.fixture
def threads(monkeypatch, catalog):
    """Threads play the games, since processes are slow to start."""

    @contextmanager
    def pool(flags, jobs):
        with ThreadPoolExecutor(jobs) as made:
            yield made

    monkeypatch.setattr(command, "worker_pool", pool)
    monkeypatch.setattr(Worker, "catalog", catalog, raising=False)


def test_each_pair_plays_each_seed_from_both_seats_whatever_the_jobs(play, tmp_path, catalog):
    roster = AIS + 'Hunter = "hunter"'
    one, two = (json.loads(play(roster, "--json", "--jobs", jobs).stdout) for jobs in (1, 2))
    assert one == two
    assert len({tuple(game["players"]) for game in one["games"]}) == 6
    assert {game["seed"] for game in one["games"]} == {1}
    wins = Counter(game["winner"] for game in one["games"])
    assert [(row["wins"], row["games"]) for row in one["players"]] == [
        (wins[row["name"]], 4) for row in one["players"]
    ]
    for game in one["games"]:
        replay = catalog.open(tmp_path / "class-games/2" / game["replay"])
        replay.seek(replay.length_ms)
        assert (type(replay), replay.mismatch) == (Replay, None)
        assert [snake.name for snake in replay.game.winners] == [game["winner"]][
            : bool(game["winner"])
        ]


@pytest.mark.usefixtures("threads")
def test_an_interrupted_run_goes_on_and_ends_as_a_whole_one(play, tmp_path, monkeypatch):
    roster, flags = AIS + 'Hunter = "hunter"', ("--json", "--jobs=1", "--seed=5")
    whole, add = play(roster, *flags).stdout, RunFolder.add

    def add_three(self, result):
        if len(self.results) == 3:
            raise KeyboardInterrupt
        add(self, result)

    with monkeypatch.context() as patch:
        patch.setattr(RunFolder, "add", add_three)
        assert play(roster, *flags).exit_code == 1
    progress = tmp_path / "class-games/2/progress.jsonl"
    progress.write_bytes(progress.read_bytes()[:-9])
    resumed = play(roster, *flags)
    assert (resumed.stdout, "after 2 of 6 games" in resumed.stderr) == (whole, True)
    assert sorted(each.name for each in progress.parent.parent.iterdir()) == ["1", "2"]

    with monkeypatch.context() as patch:
        patch.setattr(RunFolder, "add", add_three)
        play(roster, *flags)
    assert "Going on" not in play(roster, "--seed=6").stderr


@pytest.mark.usefixtures("threads")
def test_a_bot_that_hangs_or_is_gone_loses_and_plays_last(play, bot, tmp_path):
    done, gone = threading.Event(), bot(circling)
    hung = bot(lambda _: done.wait(30) and {})
    gone.close()
    secret = hung.url.replace("//", "//me:secret@")
    roster = f'rules.bot_timeout_ms = 20\n{AIS}Hung = "{secret}"\nGone = "{gone.url}"'
    result = play(roster, "--json", "--jobs=1")
    done.set()
    rows = {row["name"]: row for row in json.loads(result.stdout)["players"]}
    for name in ("Hung", "Gone"):
        assert [rows[name][key] for key in ("games", "wins", "draws", "forfeits")] == [6, 0, 0, 6]
    assert rows["Careful"]["beat"].items() >= {"Hung": 2, "Gone": 2}.items()
    assert "The bot Gone cannot be reached" in result.stderr
    files = sorted((tmp_path / "class-games/1").glob("0*"), key=lambda f: f.stat().st_mtime_ns)
    assert [file.name[:4] for file in files[:4]] == ["0001", "0002", "0003", "0007"]
    assert not any(b"secret" in file.read_bytes() for file in files[0].parent.iterdir())


@pytest.mark.usefixtures("threads")
def test_a_bot_has_one_game_at_a_time(play, bot):
    ours = bot(circling)
    said = play(f'max_moves = 4\n{AIS}Mine = "{ours.url}"', "--jobs=3").stdout
    assert [path for path, _ in ours.requests] == ["/", "/start", *["/move"] * 4, "/end"] * 4
    assert "1500 ± " in said


@pytest.mark.parametrize(
    ("roster", "line", "words"),
    [
        (AIS + 'Third = "survivr"', 6, 'Did you mean "survivor"?'),
        (AIS + 'Third = "human"', 6, "A player is an AI or a bot's URL."),
        (AIS + 'Third = "ftp://127.0.0.1"', 6, "is not a bot's address"),
        (AIS + "Third = 8000", 6, "Third"),
        (AIS + 'Careful = "hunter"', 6, "twice"),
        ('\nruleset = "battlesnak"\n' + AIS, 2, 'Did you mean "battlesnake"?'),
        ("\n\nrules.livs = 3\n" + AIS, 3, '"lives"'),
        ("\ngmes = 3\n" + AIS, 2, 'Did you mean "games"?'),
        (AIS.replace("2", "0"), 1, "games"),
        (AIS.replace("2", "50_000") + 'C = "hunter"', 1, "150,000 games in all"),
        ('\n[players]\nOnly = "survivor"', 2, "from 2 to 64 players"),
    ],
)
def test_a_bad_roster_is_named_with_its_line_and_starts_nothing(
    play, tmp_path, roster, line, words
):
    result = play(roster)
    assert result.exit_code == 1
    assert f"class.toml:{line}: " in result.stderr
    assert words in result.stderr
    assert not (tmp_path / "class-games").exists()


def test_ratings_follow_wins_whatever_their_order_and_grow_surer():
    def rows(winners):
        plain = {"seed": 1, "forfeits": [], "moves": 1, "ended": "", "replay": "", "problems": []}
        results = [
            Result(number=number, players=("A", "B"), winner=winner, **plain)
            for number, winner in enumerate(winners)
        ]
        return standings_of("BA", results)["players"]

    few, many = rows("AAAB"), rows("A" * 22 + "B" * 18)
    assert [row["name"] for row in few + many] == ["A", "B", "A", "B"]
    assert many[0]["uncertainty"] < few[0]["uncertainty"] / 1.5


def test_a_stopped_bots_games_wait_even_while_a_core_is_idle(tmp_path):
    players = {"Up": "http://127.0.0.1:1", "Ours": "greedy", "Down": "http://127.0.0.1:2"}
    roster = Roster(games=3, players=players)
    started = []

    class Pool:
        def submit(self, _run, _play, pairing):
            started.append(pairing.players)
            forfeits = [name for name in pairing.players if name == "Down"]
            rest = {"winner": None, "moves": 0, "ended": "", "replay": "", "problems": []}
            future = Future()
            future.set_result(Result(**pairing._asdict(), forfeits=forfeits, **rest))
            return future

    schedule = Schedule(Referee(roster, tmp_path), pairings_of(roster))
    assert len([*schedule.results(Pool(), 2)]) == 9
    assert ["Down" in each for each in started[:4]] == [False, True, False, False]
