import json
import threading
import time
from http.server import HTTPServer
from pathlib import Path

import pytest

from glowsnake import Replay
from glowsnake_frontend.bots.addresses import bots_of
from glowsnake_frontend.bots.request import request
from glowsnake_frontend.player.choices import Plan
from support.bots import circling
from support.modding import cli


def started(catalog, *seats, ruleset="battlesnake"):
    game = Plan(ruleset, seats).start(catalog, 1)
    return game, bots_of(game, seats)


def steps(game, bots, count):
    for _ in range(count):
        bots.prepare(game)
        game.step()
    bots.close(wait=True)


def test_a_bot_plays_in_sim_and_its_files_hold_no_address(bot, catalog, tmp_path):
    ours, replay = bot(circling), tmp_path / "game.json"
    url = ours.url.replace("//", "//me:secret@")
    flags = ("--ruleset=battlesnake", f"--seats={url},survivor", "--seed=1", "--max-moves=12")
    result = cli("sim", *flags, "--json", "--replay", replay)
    assert (result.exit_code, result.stderr) == (0, "")
    assert json.loads(result.stdout)["games"][0]["snakes"][0]["ai"] == ours.url
    assert [path for path, _ in ours.requests] == ["/", "/start", *["/move"] * 12, "/end"]
    moves = ours.bodies("/move")
    assert [body["turn"] for body in moves] == list(range(12))
    assert moves[1]["you"]["head"]["y"] == moves[0]["you"]["head"]["y"] + 1
    assert moves[0]["you"] in moves[0]["board"]["snakes"]

    ours.requests.clear()
    assert "secret" not in replay.read_text()
    assert cli("sim", replay, "--max-moves=20").exit_code == 0
    assert ours.requests == []


def test_sim_says_how_a_bot_died_and_how_many_moves_it_missed(bot):
    ours = bot(lambda _: b"nonsense")
    flags = "sim", "--ruleset=battlesnake", "--seats", ours.url.removeprefix("http://"), "--seed=4"
    (game,) = json.loads(cli(*flags, "--json").stdout)["games"]
    (snake,), moves = game["snakes"], len(ours.bodies("/move"))
    assert (snake["missed_moves"], snake["died_of"]) == (moves, "edge")
    said = cli(*flags).stdout
    assert f"Deaths of {ours.url}: 1 edge (first in seed 4)." in said
    assert f"missed {moves} moves in 1 game" in said


def test_the_keys_of_an_answer_may_be_in_any_case(bot, catalog):
    game, bots = started(catalog, bot(lambda _: {"Move": "left", "SHOUT": "hi"}).url)
    steps(game, bots, 1)
    assert (game.snakes[0].heading, bots.missed, bots.news) == ("left", {0: 0}, [])


def test_a_bots_time_can_be_set_in_any_ruleset(bot, catalog):
    late = threading.Event()
    ours = bot(lambda _: late.wait(30) and {"move": "up"})
    flags = "--ruleset=classic", f"--seats={ours.url}", "--set=bot_timeout_ms=40", "--max-moves=1"
    said = cli("sim", *flags).stderr
    late.set()
    assert "took over 40 ms" in said
    game = catalog.new_game("classic", rules={"bot_timeout_ms": 40})
    assert request(game, "id", game.snakes[0], {})["game"]["timeout"] == 40


def test_a_bot_is_told_the_official_name_and_the_squad_settings(catalog):
    game = catalog.new_game("battlesnake_constrictor", rules={"walls": "wrap"})
    ruleset = request(game, "id", game.snakes[0], {})["game"]["ruleset"]
    assert ruleset["name"] == "wrapped_constrictor"
    assert ruleset["settings"]["squad"]["sharedHealth"] is False


def test_the_bot_in_the_manual_eats():
    page = (Path(__file__).parents[2] / "docs/bots.md").read_text("utf-8")
    exec(page.split("```python")[1].partition("```")[0], names := {"__name__": "bot"})
    with HTTPServer(("127.0.0.1", 0), names["Bot"]) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        seat = f"--seats=http://127.0.0.1:{server.server_port}"
        result = cli("sim", "--ruleset=battlesnake", seat, "--seed=1", "--json")
        server.shutdown()
    (snake,) = json.loads(result.stdout)["games"][0]["snakes"]
    assert snake["eaten"]
    assert snake["missed_moves"] == 0


def test_a_ruleset_cannot_name_an_address(bot):
    ours = bot(circling)
    assert cli("sim", "--set", f'seats=["{ours.url}"]').exit_code == 1
    assert ours.requests == []


@pytest.mark.parametrize("seat", ["ftp://x", "http://", "http://x:99999", "http://[", "http://a b"])
def test_a_bad_address_is_refused(seat):
    result = cli("sim", "--seats", seat)
    assert (result.exit_code, "is not a bot's address" in result.stderr) == (1, True)


def test_bots_are_asked_at_once(bot, catalog):
    together = threading.Barrier(3, timeout=5)
    ours = bot(lambda body: (together.wait(), circling(body))[1])
    game, bots = started(catalog, *[ours.url] * 3)
    steps(game, bots, 2)
    assert bots.news == []
    assert len({snake.name for snake in game.snakes}) == 3


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (b"<html>", "gave no move"),
        (b"[" * 60_000, "gave no move"),
        ({"move": ["up"]}, "gave no move"),
        ({"move": "left", "padding": "x" * 65_536}, "over 64 KB"),
        ((500, {}), "status 500"),
        ((307, {"Location": "/elsewhere"}), "status 307"),
    ],
    ids=["html", "deep", "list", "long", "error", "redirect"],
)
def test_a_babbling_bot_goes_up_and_gets_one_notice(bot, catalog, answer, words):
    ours = bot(lambda _: answer)
    game, bots = started(catalog, ours.url, ruleset="battlesnake_wrapped")
    x, y = game.snakes[0].head
    steps(game, bots, 3)
    assert game.snakes[0].head == (x, (y - 3) % 11)
    assert [words in notice for notice in bots.news] == [True]
    assert not ours.bodies("/elsewhere")


def test_a_bot_that_dies_repeats_its_last_move(bot, catalog):
    ours = bot(lambda _: {"move": "left"})
    game, bots = started(catalog, ours.url, ruleset="battlesnake_wrapped")
    bots.prepare(game)
    game.step()
    ours.close()
    steps(game, bots, 2)
    assert game.snakes[0].heading == "left"
    assert ["cannot be reached" in notice for notice in bots.news] == [True]


def test_real_time_holds_for_a_slow_bot_once_and_never_waits(bot, catalog):
    release = threading.Event()
    ours = bot(lambda _: (release.wait(10), {"move": "left"})[1])
    game, bots = started(catalog, ours.url, ruleset="battlesnake_wrapped")
    bots.advance(game, 1000)
    assert (game.moves, game.now_ms) == (0, game.snakes[0].due_ms - 1)
    while not game.moves:
        time.sleep(0.01)
        bots.advance(game, 1)
    bots.advance(game, 5 * game.rules.interval_ms)
    release.set()
    bots.close(wait=True)
    assert (game.moves, game.snakes[0].heading) == (6, "up")
    assert ["took over 500 ms" in notice for notice in bots.news] == [True]


def test_real_time_replays_in_a_ruleset_with_speeds(bot, catalog):
    turning = iter(["up", "left", "left", "down", "left", "left"] * 100)
    ours = bot(lambda _: {"move": next(turning), "shout": "[b]\x1b\ud800" + "o" * 999})
    game, bots = started(catalog, "survivor", ours.url, ruleset="neon")
    game.apply({"speed": {"factor": 1.7, "seconds": 1}}, game.snakes[0])
    shown = set()
    while game.snakes[1].moves < 12:
        bots.advance(game, 50)
        shown |= {event.text for event in game.scene().events if event.kind == "text"}
        time.sleep(0.001)
    bots.close(wait=True)
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert (replay.mismatch, bots.news, game.snakes[1].thinking_s) == (None, [], 0)
    assert any(text.startswith("[b]\\x1b?ooo") for text in shown)
    assert len(ours.bodies("/end")[0]["you"]["shout"]) == 256


def test_our_tiles_and_foods_are_told_as_the_api_allows(glowsnake):
    legend = {"a": "apple", "p": "poison_food"}
    keys = {"legend": legend, "rules": {"walls": "wrap"}, "start": {"A": {"growth": 1}}}
    game = glowsnake.game("> A . a\n# . p .", **keys)
    told = request(game, "id", game.snakes[0], {})
    assert told["board"]["food"] == [{"x": 3, "y": 1}]
    assert told["board"]["hazards"] == [{"x": 2, "y": 0}, {"x": 0, "y": 0}]
    assert told["game"]["ruleset"]["name"] == "wrapped"
    assert told["game"]["ruleset"]["settings"]["hazardDamagePerTurn"] == 100
    assert [point["x"] for point in told["you"]["body"]] == [1, 0, 0]


def test_a_headless_host_seats_a_bot(bot):
    ours = bot(lambda _: {"move": "up"})
    flags = ("--headless", "--guests=0", "--bind=127.0.0.1", "--port=0", "--set=interval_ms=10")
    result = cli("host", *flags, "--ruleset=battlesnake", f"--seats={ours.url}", "--seed=1")
    assert (result.exit_code, "all_out" in result.stdout) == (0, True)
    assert len(ours.bodies("/move")) > 1
    assert ours.bodies("/end")[0]["board"]["snakes"] == []


def test_compare_gives_wilsons_interval():
    flags = ("--ruleset=battlesnake", "--seats=survivor", "--games=10", "--max-moves=1")
    (row,) = json.loads(cli("sim", *flags, "--compare", "--json").stdout)["ais"]
    assert row["win_interval"] == pytest.approx([0, 0.2775], abs=1e-4)
