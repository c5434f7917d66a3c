"""The window offers to start without a config that lets no game start."""

import pytest

from glowsnake_frontend.player.file_watcher import Edit
from support.modding import cli

CROWD = 'patch.ruleset.neon.seats = ["human", "human", "human", "human"]'


@pytest.fixture
def start(open_app, monkeypatch):
    """Runs the command, with answers to its questions. Gives what they said, and the session.

    An answer is a button, or a function that edits the config.
    """

    def start(*answers, flags=()):
        answers, said, sessions = list(answers), [], []

        def open_window(session, *, screen=None, **_):
            if screen is None:
                sessions.append(session)
                return
            sitting = open_app(session.catalog, None, straight_in=False)
            sitting.app.quit = lambda: None
            sitting.app.show(screen(sitting.app))
            said.append(sitting.app.screen.form.rows[0].label)
            if isinstance(answer := answers.pop(0), str):
                sitting.pick(answer)
            else:
                answer()
                sitting.app.reload([Edit.CONFIG])
                sitting.app.screen.update(0)

        monkeypatch.setattr("glowsnake_frontend.app.launch.open_window", open_window)
        return cli(*flags).exit_code, said, sessions

    return start


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# mine\n[mods", "Line 2: This heading needs its closing ]."),
        ("format = 99", "A newer version"),
        (CROWD, "at most 3"),
    ],
)
def test_it_starts_without_the_config_and_takes_it_up_once_mended(start, home, text, words):
    (home / "config.toml").write_text(text)
    status, (said,), (session,) = start("Start without it")
    assert (status, words in said, (home / "config.toml").read_text()) == (0, True, text)
    session.reload([Edit.MODS], None)
    assert session.new_game().rules.id == "neon:neon"
    (home / "config.toml").write_text('ruleset = "classic"')
    session.reload([Edit.CONFIG], None)
    assert session.new_game().rules.id == "classic:classic"


def test_an_edit_while_the_question_is_shown_is_taken_up(start, home):
    config = home / "config.toml"
    config.write_text("[mods")
    status, said, (session,) = start(
        lambda: config.write_text("\n[options"), lambda: config.write_text('ruleset = "classic"')
    )
    assert (status, [words[:6] for words in said]) == (0, ["Line 1", "Line 2"])
    assert session.new_game().rules.id == "classic:classic"


def test_the_player_can_quit_instead(start, home):
    (home / "config.toml").write_text("[mods")
    status, _, sessions = start("Quit")
    assert (status, sessions) == (1, [])


def test_a_wrong_flag_is_not_blamed_on_the_config(start, home):
    (home / "config.toml").write_text("mods.classic = false")
    assert start(flags=["--ruleset", "classic"])[1] == []


def test_a_stale_option_is_a_notice_and_can_be_set_anew(launch, home):
    (home / "config.toml").write_text("options = 3")
    sitting = launch()
    assert "config.toml:1: warning: options must be a table" in sitting.notices
    sitting.press("M")
    assert launch().app.session.options.muted
