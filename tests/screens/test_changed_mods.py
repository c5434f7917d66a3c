"""The screen that says which of a save's mods have gone."""

import glowsnake
from glowsnake_frontend.render.overlay.layer import Layer
from support.modding import write_mod


def test_a_long_reason_is_wrapped_and_shown_whole(open_app, tmp_path, monkeypatch):
    food = "a_fruit_from_the_far_side_of_the_orchard"
    catalog = glowsnake.load(
        [write_mod(tmp_path / "the_orchard_behind_the_house", f"[food.{food}]")]
    )
    game = catalog.new_game("classic", seed=1)
    game.place(f"the_orchard_behind_the_house:{food}")
    sitting = open_app(glowsnake.load(), "classic")
    sitting.app.show_opened(sitting.app.session.catalog.restore(game.snapshot()))
    (reason,) = sitting.app.screen.lines
    drawn = []
    monkeypatch.setattr(Layer, "text", lambda _, text, *__, **___: drawn.append(str(text)) or 0)
    sitting.picture()
    assert (str(reason) in drawn, str(reason) in " ".join(drawn)) == (False, True)
