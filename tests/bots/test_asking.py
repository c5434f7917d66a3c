import glowsnake
from glowsnake import Direction, Replay
from support.modding import write_files

COPYCAT = """
from glowsnake import hookimpl

def copycat(game, snake):
    return game.ask_ai(snake, "greedy")

@hookimpl
def register(registry):
    registry.ai(copycat)

@hookimpl
def draw(game, canvas):
    canvas.hud(game.ask_ai(game.snakes[0], "survivor"))
"""


def test_a_mod_can_ask_any_ai_from_an_ai_or_from_drawing(tmp_path):
    write_files(tmp_path, {"cat/mod.toml": "", "cat/plugin.py": COPYCAT})
    catalog = glowsnake.load([tmp_path / "cat"])
    ours, theirs = (
        catalog.new_game("classic", seed=1, seats=[ai], strict=True) for ai in ("copycat", "greedy")
    )
    for game in (ours, theirs):
        game.advance(9000)
    assert ours.position_hash() == theirs.position_hash()
    assert ours.scene().hud[0].text in tuple(Direction)
    assert ours.problems == ()


def test_asking_from_outside_leaves_the_game_and_its_replay_alone(catalog):
    game = catalog.new_game("classic", seed=1)
    for _ in range(60):
        before = game.digest()
        way = game.ask_ai(game.snakes[0])
        assert game.digest() == before
        game.turn(game.snakes[0], way)
        game.step()
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert (game.snakes[0].score > 1, replay.mismatch) == (True, None)


def test_the_hash_follows_the_position_and_not_the_way_to_it(glowsnake):
    def after(moves):
        return glowsnake.game("A . . .\n. . . .\n. . . #", moves={"A": moves})

    game = after("RDR")
    hashes = {game.position_hash(), after("DRR").position_hash(), game.fork().position_hash()}
    assert len(hashes) == 1
    hashes.add(after("RRD").position_hash())
    for name in ("apple", "wall"):
        item = game.place(name, (0, 0))
        hashes.add(game.position_hash())
        game.remove(item)
    assert (len(hashes), game.position_hash()) == (4, after("RDR").position_hash())
