"""Mods' pages at 1280×720: what a frame costs, how often one is laid out, and the largest ones."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

from frames import SIZE
from measuring import best, report, seconds_of

import glowsnake
from glowsnake.blocks import Open
from glowsnake_frontend.platform.display import create_window
from glowsnake_frontend.player.session import Session

CODE = """
from glowsnake import hookimpl
from glowsnake.blocks import Button, Chart, Series, Table

def words(seed):
    return " ".join(f"word{seed}x{n}" for n in range(300))[:2000]

def nothing():
    pass

def usual():
    table = Table([[f"Row {n}", n, n * n] for n in range(30)])
    return [Button("Nothing", nothing), *map(words, range(5)), table]

def longest_text():
    return [words(n) for n in range(25)]

def longest_table():
    return [Table([[f"Cell {n}.{m}" for m in range(8)] for n in range(1000)])]

def fullest_chart():
    return [Chart("Noise", [Series([n * m % 97 for n in range(1000)]) for m in range(1, 9)])]

@hookimpl
def register(registry):
    for page in usual, longest_text, longest_table, fullest_chart:
        registry.page(page)
"""


def frame(app: Any) -> None:
    """Everything but the GPU's part."""
    app.screen.update(1 / 60)
    app.screen.draw(app.renderer.begin(app.screen.match.animation, SIZE, hud=False))


def open_page(app: Any, name: str) -> None:
    app.perform(Open(f"bench:{name}"), None)
    frame(app)


def unchanged_page(app: Any) -> None:
    from glowsnake_frontend.ui.controls.form import Form

    open_page(app, "usual")
    with mock.patch.object(Form, "_arrange", autospec=True, side_effect=Form._arrange) as arrange:
        for key in ["enter", "down", "pagedown", "home"] * 5:
            app.screen.on_key(key)
            for _ in range(30):
                frame(app)
    count = arrange.call_count
    report(
        "Layouts of an unchanged page, in 600 frames and 20 keys", str(count), "0", met=not count
    )

    def laid_out_again() -> None:
        app.screen.form._wrapped_for = None
        app.renderer._fonts.wrap.cache_clear()
        frame(app)

    kept, again = best(
        partial(seconds_of, partial(frame, app)), partial(seconds_of, laid_out_again)
    )
    report("Its frame, against one that lays it out", f"{kept * 1000:.1f} ms, {kept / again:.2f}×")


def largest_pages(app: Any) -> None:
    for name in "longest_text", "longest_table", "fullest_chart":
        app.show_title()
        opening = seconds_of(partial(open_page, app, name))
        app.screen.update(2)
        (later,) = best(partial(seconds_of, partial(frame, app)))
        figures = f"{opening * 1000:.0f} ms to open, {later * 1000:.1f} ms a frame"
        report(f"The {name.replace('_', ' ')} within the limits", figures)


def main() -> None:
    window = create_window((16, 16), visible=False)
    from glowsnake_frontend.app.app import App

    with tempfile.TemporaryDirectory() as folder:
        (mod := Path(folder, "bench")).mkdir()
        (mod / "mod.toml").touch()
        (mod / "plugin.py").write_text(CODE)
        app = App(window, Session(glowsnake.load([mod]), glowsnake.Catalog.new_game))
        app.show_title()
        unchanged_page(app)
        largest_pages(app)
    window.close()
