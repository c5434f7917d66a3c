"""No picture can freeze the game, and no worker outlives it."""

import subprocess
import sys
from collections import Counter

import psutil
import pytest

import glowsnake
from glowsnake_frontend.render.icons import raster_pool
from glowsnake_frontend.render.icons.raster import SIDE
from glowsnake_frontend.render.icons.raster_pool import RasterPool
from support.modding import write_mod
from support.network import until

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'
RED = SVG.format('<rect width="9" height="9" fill="red"/>').encode()
SLOW = SVG.format('<path d="M0 9L9 0" stroke="red" stroke-dasharray="0.00002"/>' * 200).encode()


@pytest.fixture
def pool():
    before, pool = set(psutil.Process().children()), RasterPool()
    yield pool
    pool.close()
    assert set(psutil.Process().children()) <= before


def test_slow_pictures_are_stopped_and_cost_only_their_own_mod(pool, monkeypatch):
    monkeypatch.setattr(raster_pool, "PICTURE_SECONDS", 0.2)
    monkeypatch.setattr(raster_pool, "MOD_SECONDS", 0.3)
    spent = Counter()
    first, *rest = [pool.draw(SLOW, "slow", spent) for _ in range(50)]
    assert "limit of 0.2 seconds" in str(first.exception())
    assert all("limit of 0.3 seconds in all" in str(each.exception()) for each in rest[1:])
    assert pool.draw(RED, "other", spent).result() == b"\xff\0\0\xff" * SIDE**2


def test_a_greedy_picture_is_stopped(pool, monkeypatch):
    monkeypatch.setattr(raster_pool, "MEMORY_MB", 20)
    assert "limit of 20 MB" in str(pool.draw(SLOW, "m", Counter()).exception())


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the worker ends itself, later")
def test_a_busy_worker_dies_with_a_killed_game():
    code = f"""if True:
        import collections, time
        from glowsnake_frontend.render.icons import raster_pool
        raster_pool.PICTURE_SECONDS = raster_pool.MOD_SECONDS = 99
        pool = raster_pool.RasterPool()
        pool.draw({SLOW!r}, "m", collections.Counter())
        while not (pool._worker and pool._worker.used):
            time.sleep(0.01)
        print(flush=True)
        time.sleep(99)
    """
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as game:
        game.stdout.readline()
        (worker,) = psutil.Process(game.pid).children()
        game.kill()
    try:
        worker.wait(3)
    except psutil.TimeoutExpired:
        assert worker.status() == psutil.STATUS_ZOMBIE


def test_the_window_goes_on_with_a_dot_and_then_names_the_mod(open_app, tmp_path, monkeypatch):
    monkeypatch.setattr(raster_pool, "PICTURE_SECONDS", 0.3)
    mod = write_mod(tmp_path / "heavy", "patch.food.pellet.icon = 'a.svg'", files={"a.svg": SLOW})
    sitting = open_app(glowsnake.load([mod]), "classic")
    sitting.wait(0.1)
    assert not sitting.app.renderer.icons.still
    assert not sitting.notices
    until(lambda: sitting.notices, sitting.app.on_draw)
    assert '"a.svg" of the mod "heavy" cannot be drawn: it takes over the limit' in sitting.notices
    assert sitting.app.renderer.icons.still


def test_only_the_games_own_pictures_are_trusted(hidden_window, tmp_path):
    from glowsnake_frontend.render.icons.atlas import is_bundled

    catalog = glowsnake.load(
        [write_mod(tmp_path / "m", "food.a.icon = 'a.svg'", files={"a.svg": RED})]
    )
    for key in "apple", "fruit:pear.svg":
        assert is_bundled(catalog, key, catalog.asset(key))
        assert not is_bundled(catalog, key, SLOW)
    assert not is_bundled(catalog, "m:a.svg", RED)
    assert not is_bundled(catalog, "unknown", RED)
