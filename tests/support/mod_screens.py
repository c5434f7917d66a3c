"""Walking through the screens that change the player's mods."""

import time

import pytest


@pytest.fixture
def clipboard(hidden_window, monkeypatch):
    """The texts that have been copied. The machine's own clipboard is left alone."""
    texts, window = [""], type(hidden_window)
    monkeypatch.setattr(window, "set_clipboard_text", lambda _, text: texts.append(text))
    monkeypatch.setattr(window, "get_clipboard_text", lambda _: texts[-1])
    return texts


def until(sitting, done):
    deadline = time.monotonic() + 60
    while not done():
        assert time.monotonic() < deadline, words(sitting)
        time.sleep(0.01)
        sitting.app.update(0.01)


def finish(sitting):
    """Wait for the work on another thread. Returns the next screen's title."""
    until(sitting, lambda: sitting.screen != "WorkScreen")
    return getattr(sitting.app.screen, "title", None)


def words(sitting):
    return " ".join(f"{row.label} {row.note}".strip() for row in sitting.app.screen.form.rows)


def focused_button(sitting):
    form = sitting.app.screen.form
    return form.buttons[form.focus - len(form.rows)].label


def press_under(sitting, row_label, button_label):
    """Press one of the small buttons under a row, by keys."""
    form = sitting.app.screen.form
    below = form.rows[form.rows.index(sitting.row(row_label)) :]
    strip = next(row for row in below if hasattr(row, "buttons"))
    form.move_focus(form.rows.index(strip))
    form.follows = True
    for _ in strip.buttons:
        if strip.buttons[strip._place].label == button_label:
            sitting.press("ENTER")
            return finish(sitting)
        sitting.press("RIGHT")
    raise AssertionError(f"{row_label} has no button {button_label}")
