"""Whatever a player does, in whatever order, each kept game and each record is still there."""

import os
import random
from dataclasses import dataclass
from typing import Any

import pytest

import glowsnake
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.file_watcher import Edit
from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.player.profile import Profile
from glowsnake_frontend.player.records.scores import Scores
from support.keeping import DIARY, MEADOW, close, copy_folder, offered
from support.modding import write_mod

SEEDS = range(2 * int(os.environ.get("FUZZ_ROUNDS", "1")))
STEPS = 14


@dataclass
class Window:
    sitting: Any
    opened: bytes | None
    """The file that its game came from, for as long as the game has all that was in it."""


class Player:
    """Acts at random, and keeps its own account of what must still be there."""

    def __init__(self, open_app, monkeypatch, tmp_path, seed):
        self.open_app, self.monkeypatch, self.tmp_path = open_app, monkeypatch, tmp_path
        self.chance = random.Random(seed)
        self.windows, self.log = [], []
        self.diary_on, self.diary_version = True, 0
        self.games = {}
        """Each file that is owed, and the version of the mod whose state it holds, if any."""
        self.scores, self.counted = set(), 0
        self.catalog = glowsnake.load()
        write_mod(glowsnake.home() / "mods/meadow", MEADOW)
        self.update_mod()

    def act(self):
        actions = [self.switch_mod, self.update_mod]
        if self.windows:
            actions += [self.close, self.close, self.close, self.finish, self.save]
        else:
            actions += [self.copy_folder]
        if len(self.windows) < 2:
            can_resume = game_files.kept(self.catalog) is not None
            actions += [self.play, self.play]
            actions += [*[self.resume] * 3, self.resume_safely] if can_resume else []
        self.do(self.chance.choice(actions))

    def do(self, *actions):
        for action in actions:
            self.log.append(action.__name__)
            action()
            self.check()

    def open_window(self, *, safe=False):
        if safe not in self.loaded:
            self.loaded[safe] = glowsnake.load(player=True, safe=safe)
        return self.open_app(self.loaded[safe], None, straight_in=False, plan=Plan())

    def play(self):
        sitting = self.open_window()
        sitting.app.play(sitting.app.match_of(sitting.app.session.live_game(Plan(), len(self.log))))
        self.play_on(Window(sitting, None))

    def resume_safely(self):
        self.resume(safe=True)

    def resume(self, *, safe=False):
        opened, sitting = game_files.kept(self.catalog).read_bytes(), self.open_window(safe=safe)
        sitting.app.resume()
        sitting.press("R")
        needs = self.games[opened]
        whole = needs is None or (needs == self.diary_version and self.diary_on and not safe)
        self.play_on(Window(sitting, opened if whole else None))

    def play_on(self, window):
        before = window.sitting.game.moves
        while window.sitting.game.moves == before:
            assert window.sitting.screen == "PlayScreen"
            window.sitting.tick(0.25)
        window.sitting.tick(len(self.log) / 100)  # so that no two games are alike
        self.windows.append(window)

    def take_window(self):
        return self.windows.pop(self.chance.randrange(len(self.windows)))

    def owe(self, path, game):
        assert game.catalog.open(path).digest() == game.digest(), self.log
        diary = game.catalog.mods["diary"]
        self.games[path.read_bytes()] = int(diary.version) if diary.state == "on" else None

    def let_go_of(self, window):
        """A window's game takes the place of the file that it came from, if Continue has that."""
        kept = game_files.kept(self.catalog)
        if kept and kept.read_bytes() == window.opened:
            self.games.pop(window.opened)

    def close(self):
        self.let_go_of(window := self.take_window())
        close(window.sitting)
        self.owe(game_files.kept(self.catalog), window.sitting.game)

    def finish(self):
        self.let_go_of(window := self.take_window())
        window.sitting.game.end()
        while window.sitting.screen == "PlayScreen":
            window.sitting.tick(0.25)
        close(window.sitting)

    def save(self):
        sitting, before = self.chance.choice(self.windows).sitting, set(offered(self.catalog))
        sitting.press("F5")
        (path,) = set(offered(self.catalog)) - before
        self.owe(path, sitting.game)

    def switch_mod(self):
        self.diary_on = not self.diary_on
        glowsnake.edit_config({("mods", "diary"): self.diary_on})
        self.reload(Edit.CONFIG)

    def update_mod(self):
        self.diary_version += 1
        write_mod(glowsnake.home() / "mods/diary", f'mod.version = "{self.diary_version}"', DIARY)
        self.reload(Edit.MODS)

    def reload(self, edit):
        self.loaded = {}
        for window in self.windows:
            window.sitting.app.reload([edit])
            window.opened = None

    def copy_folder(self):
        def order():
            return [path.name for path in offered(self.catalog)], [
                entry.path.name for entry in game_files.replays(self.catalog)
            ]

        before = order()
        copy = copy_folder(glowsnake.home(), self.tmp_path / str(len(self.log)), self.chance)
        self.monkeypatch.setenv("GLOWSNAKE_HOME", str(copy))
        assert order() == before, self.log
        self.update_mod()  # the player agrees to its code on this machine too

    def check(self):
        assert {path.read_bytes() for path in offered(self.catalog)} >= {*self.games}, self.log
        board = Scores(pytest.fail)
        scores = {score for ranking in board.rankings() for score in board.best(ranking)}
        assert scores >= self.scores, self.log
        assert {score.token for score in scores} <= {*game_files.records(self.catalog)}, self.log
        counted = Profile().read().get("diary", {}).get("games", 0)
        assert counted >= self.counted, self.log
        self.scores, self.counted = scores, counted


@pytest.mark.parametrize("seed", SEEDS)
def test_every_kept_game_and_record_is_still_there(open_app, monkeypatch, tmp_path, seed):
    player = Player(open_app, monkeypatch, tmp_path, seed)
    player.do(player.play, player.finish, player.play, player.close)
    assert (len(player.games), len(player.scores), player.counted) == (1, 1, 2)
    # A short run seldom comes upon these two by chance.
    player.do(player.resume, player.resume, player.close, player.close)
    player.do(player.resume_safely, player.close)
    for _ in range(STEPS):
        player.act()
