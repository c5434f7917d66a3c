"""In a language that is 40% longer, no screen has an untranslated or a clipped word.

With `PROOFREAD=de`, the same tour looks for clipped words in a real language.
"""

import importlib
import os
import pkgutil
import re

import glowsnake
import glowsnake.tools
import glowsnake_frontend
from glowsnake.blocks import MenuEntry, Open, Start
from glowsnake_frontend.net.host.options import HostOptions
from glowsnake_frontend.player.choices import Plan, recall
from glowsnake_frontend.player.file_watcher import Edit
from glowsnake_frontend.screens import places
from support.mod_screens import finish, until, words
from support.modding import write_mod
from support.network import LOOPBACK, Party
from support.proofreading import Proofreader, write_pseudo_language

SIZE = (800, 600)
_NO_WORDS = re.compile(
    r"""
    \b(WASD|IJKL|TAB|[A-Z])\b                      # keys
    | \S+\.(json|toml|msgpack)\b | http://\S+ | "\w+"  # files, addresses and ids
    """,
    re.X,
)


class Tour:
    def __init__(self, sitting, monkeypatch):
        self.sitting, self.app, self.seen = sitting, sitting.app, set()
        self.reader, self.faults = Proofreader(monkeypatch, self.app.renderer), []

    def look(self, *keys, seconds=0.7):
        self.sitting.press(*keys)
        for _ in range(2):
            self.sitting.tick(seconds)
        known = set(self.reader.faults)
        self.reader.read(self.app.on_draw, SIZE[0])
        self.faults += [f"{self.sitting.screen}: {each}" for each in self.reader.faults - known]
        self.seen.add(type(self.app.screen))

    def form(self):
        """Each row has a hint of its own, and a long form scrolls."""
        form = self.app.screen.form
        for place, row in enumerate(form.rows):
            if row.focusable:
                form.move_focus(place)
                usual = getattr(row, "value", None)
                for value, _ in getattr(row, "choices", [(usual, "")]):
                    row.value = value
                    self.look()
                row.value = usual
        self.look()

    def open(self, place):
        self.app.open(place)
        self.form() if hasattr(self.app.screen, "form") else self.look()

    def press_row(self, number):
        self.app.screen.form.rows[number].on_key("enter")

    def press_button(self, number):
        self.app.screen.form.buttons[number].run()


def every_screen():
    from glowsnake_frontend.screens.screen import Screen

    for module in pkgutil.walk_packages(glowsnake_frontend.__path__, "glowsnake_frontend."):
        if re.match(r"\w+\.(screens|editor)\.", module.name):
            importlib.import_module(module.name)
    found = [Screen]
    for each in found:
        found += each.__subclasses__()
    return {e for e in found if not e.__subclasses__() and e.__module__.startswith("glowsnake_")}


def menus(tour):
    app, sitting = tour.app, tour.sitting
    for place in (
        places.MAKE,
        places.MORE,
        places.SAVES,
        places.REPLAYS,
        places.SCOREBOARD,
        places.SETTINGS,
        places.KEYS,
    ):
        app.show_title()
        tour.open(place)
    tour.press_row(1)
    tour.look("P")
    for page in "skins", "achievements", "workshop":
        app.show_title()
        app.perform(Open(page), None)
        tour.form()
    app.perform(Start("classic", trial=True), None)
    tour.look()
    app.show_title()
    app.open(places.MODS)
    for _ in range(3):
        tour.form()
        tour.press_row(0)
    app.show_title()
    app.open(places.TWISTS)
    for _ in range(len(app.screen.twists) + 4):
        tour.look("TAB")
    app.show_title()
    app.open(places.NEW_GAME)
    gallery = app.screen
    for show in [*(way.run for way in gallery.ways_on[1:]), None]:
        show() if show else app.show(gallery)
        for card in app.screen.cards[0 if show else 1 :]:
            card.start = lambda *_: None  # each would load its mod
        for _ in app.screen.cards:
            tour.look("RIGHT")
    sitting.press("HOME", "TAB")
    tour.form()
    tour.press_row(3)
    tour.form()
    from glowsnake_frontend.screens.start.broken_config import BrokenConfigScreen

    error = glowsnake.GlowsnakeError()
    error.problems = (glowsnake.Problem("config.toml", 2, "1234"),)
    app.show(BrokenConfigScreen(app, error, print))
    tour.form()
    from glowsnake_frontend.screens.trust import TrustScreen

    for changed in False, True:
        app.show(TrustScreen(app, "1234", print, changed=changed, only_shaders=changed))
        tour.form()


def sharing(tour):
    from glowsnake_frontend.screens.mods.receiving import install_dropped

    app, site = tour.app, glowsnake.home() / "12"
    write_mod(glowsnake.home() / "34/56", "mod.version = '1'\nfood.7.weight = 1")
    glowsnake.tools.pack(glowsnake.home() / "34/56", site / "56.zip")
    glowsnake.tools.write_index(site)
    app.show_title()
    app.open(places.MODS)
    tour.press_button(3)
    tour.form()
    tour.press_row(2)
    tour.look(seconds=0)
    finish(tour.sitting)
    tour.look()
    tour.look("ESCAPE", "ESCAPE")
    tour.press_button(2)
    tour.look()
    tour.look("ENTER")
    app.session.configure({("options", "mod_sources"): ["12"]})
    tour.sitting.press("ESCAPE")
    until(tour.sitting, lambda: "56" in words(tour.sitting))
    tour.look()
    install_dropped(app, [str(site / "56.zip")])
    finish(tour.sitting)
    tour.look()
    tour.press_button(1)
    finish(tour.sitting)
    tour.look()


PAGES = """
from glowsnake import hookimpl

@hookimpl
def register(registry):
    registry.page(lambda: ["1234"], name="plain", title="1234")
"""


def pages(tour):
    from glowsnake_frontend.screens.more import MoreScreen
    from glowsnake_frontend.screens.result.result_page import ResultPageScreen

    app, link = tour.app, Open("eo:plain")
    app.show_title()
    app.show(MoreScreen(app, lambda: [MenuEntry("1234", link)], None))
    tour.look()
    tour.look("ENTER")
    visit = app.session.window.open(link)
    visit.problem = glowsnake.Problem("1.toml", 2, "1234")
    app.show(ResultPageScreen(app, link, visit))
    tour.look()


def campaign(tour):
    tour.app.show_title()
    tour.app.press(next(e.action for e in tour.app.session.window.menu("play") if e.icon == "map"))
    for _ in tour.app.screen.trail.stops:
        tour.look("TAB")
    tour.look("HOME", "ENTER")
    game = tour.sitting.game
    game.end(game.snakes[0])
    tour.look(seconds=2)
    tour.look()


def playing(tour):
    app, sitting = tour.app, tour.sitting
    app.play()
    tour.look(seconds=0.3)
    game = sitting.game
    game.apply({"score": 1500}, game.snakes[0])
    tour.look(seconds=0.7)
    tour.look("P", "F5")
    tour.look("UP", "UP", "UP", "ENTER")
    tour.form()
    sitting.press("ESCAPE", "ESCAPE")
    upgrades = app.session.catalog.with_mod("rogue").content("upgrade").values()
    longest = sorted(upgrades, key=lambda each: len(each.description))[-3:]
    options = [{"name": each.name, "description": each.description} for each in longest]
    game.offer(game.snakes[0], "Room 11 cleared", options)
    tour.look()
    tour.look("ENTER")
    game.end(None, "time_up")
    tour.look(seconds=2)
    tour.form()
    tour.press_button(2)
    tour.form()
    tour.press_button(1)
    tour.look()
    app.show_title()
    tour.look()
    for place in (places.SAVES, places.REPLAYS):
        tour.open(place)
    tour.press_row(0)
    tour.look()
    saved = app.session.new_game().snapshot()
    saved["mods"].append({"id": "gone", "version": "1", "fingerprint": "f", "settings": {}})
    app.show_opened(app.session.catalog.restore(saved))
    tour.look()


def modes(tour):
    """What mods put on the HUD and in banners. Each takes a load, so all only when proofreading."""
    catalog = tour.app.session.catalog
    offered = [each for mod in catalog.mods.values() for each in mod.rulesets]
    for ruleset in offered if "PROOFREAD" in os.environ else ("rogue:rogue", "squads:squads"):
        game = catalog.with_mod(ruleset.partition(":")[0]).new_game(ruleset, seed=1)
        game.autopilot()
        tour.app.play(tour.app.match_of(game))
        for _ in range(30 if "PROOFREAD" in os.environ else 4):
            tour.look(seconds=0.4)


def editor(tour):
    sitting = tour.sitting
    tour.app.show_title()
    tour.open(places.EDITOR)
    tour.look("UP", "ENTER")
    tour.look("T")
    tour.look("_6", "ENTER", "RIGHT", "ENTER")
    tour.look("ESCAPE", "TAB", "RIGHT")
    sitting.press("ENTER", "RIGHT")
    tour.form()
    tour.look("ESCAPE", "O")
    sitting.press("RIGHT", "ENTER")
    tour.form()
    sitting.press("ESCAPE", "CTRL+S", "ENTER")
    tour.app.reload([Edit.MODS])
    tour.look("O")
    sitting.press("DOWN", "DOWN", "ENTER", "DOWN", "ENTER")
    tour.form()
    tour.app.play()
    tour.look("E", "UP", "ENTER", "TAB")
    tour.look("ESCAPE", "Q")


def network(tour):
    app = tour.app
    app.session.host_options = HostOptions(LOOPBACK, 0, "1234")
    app.show_title()
    tour.open(places.HOST)
    tour.press_button(0)
    tour.look()
    tour.look("P")
    tour.look("P")
    tour.sitting.game.end(None, "time_up")
    tour.look(seconds=2)
    app.screen.on_quit()

    app.show_title()
    tour.open(places.JOIN)
    party = Party(app.session.catalog, "neon", rules={})
    try:
        app.screen.form.rows[0].value = party.hosting.invitation
        tour.press_button(0)
        party.until(lambda: app.update(0.01) or getattr(app.screen, "_lobby", None))
        tour.look()
        party.start()
        party.until(lambda: app.update(0.01) or tour.sitting.screen == "VisitedGame")
        tour.look()
        tour.look("ESCAPE")
    finally:
        app.screen.on_quit()
        party.close()


def test_no_screen_has_an_untranslated_or_clipped_word(
    open_app, home, monkeypatch, shipped_messages
):
    mod = write_mod(home / "mods/eo", '[mod]\nname = "Languages"', PAGES)
    write_pseudo_language(mod / "locale/eo.po", shipped_messages)
    language = os.environ.get("PROOFREAD", "eo")
    (home / "config.toml").write_text(f'[options]\nlanguage = "{language}"')
    catalog = glowsnake.load(player=True)
    sitting = open_app(catalog, None, straight_in=False, plan=recall(catalog, Plan()))
    sitting.size = SIZE
    assert sitting.notices == ""
    tour = Tour(sitting, monkeypatch)
    tour.look()
    for part in menus, sharing, pages, campaign, playing, modes, editor, network:
        part(tour)
    faults = [each for each in tour.faults if str(home) not in each]  # a path may break anywhere
    faults += [f"never seen: {each.__name__}" for each in every_screen() - tour.seen]
    if language == "eo":
        own_names = {"Deutsch", "English", "Español", "Esperanto", "Français", "Português (Brasil)"}
        texts = [
            each for each in tour.reader.texts - own_names if each not in f"{mod} {home / '12'}"
        ]
        faults += [
            f"English: {t}" for t in texts if re.search("[aeiouAEIOU]", _NO_WORDS.sub("", t))
        ]
    assert not faults, "\n".join(faults)
