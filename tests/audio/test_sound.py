"""What is asked of the speaker, and what notes come to. test_window.py makes a recording."""

import io
import itertools
import wave
from array import array

import pytest

import glowsnake
from glowsnake_frontend.audio.clips import RATE, Clip, wav_of
from glowsnake_frontend.audio.sound_bank import SoundBank, sound_bank_of
from glowsnake_frontend.audio.speaker import VOICES, Speaker
from support.modding import write_mod

WAVES = ("sine", "triangle", "square", "saw", "noise")
MOD = """
[food.crumb]
weight = 0
effects = { score = 1 }

[ruleset.feast]
size = [60, 9]
spawn.main = { count = 500, foods = { crumb = 1 } }
"""


def samples(**fields):
    with wave.open(io.BytesIO(wav_of(Clip(**fields)))) as sound:
        return array("h", sound.readframes(sound.getnframes()))


def cycles(values):
    return sum(a <= 0 < b for a, b in itertools.pairwise(values))


@pytest.mark.parametrize("shape", WAVES)
def test_each_note_starts_and_ends_in_silence(shape):
    made = samples(notes=((440, 0.1), (0, 0.1), (333, 0.1)), wave=shape)
    note = RATE // 10
    assert len(made) == 3 * note
    for start in 0, 2 * note:
        tone = made[start : start + note]
        assert max(map(abs, tone)) > 15_000
        assert max(map(abs, tone[:4] + tone[-4:])) < 600
    assert not any(made[note : 2 * note])


@pytest.mark.parametrize("shape", WAVES[:4])
def test_notes_have_their_pitch_and_slide(shape):
    assert cycles(samples(notes=((440, 0.5),), wave=shape)) == pytest.approx(220, abs=1)
    # From 440 to 880 Hz in half a second is 220 / ln 2 cycles.
    assert cycles(samples(notes=((440, 0.5),), wave=shape, slide=2)) == pytest.approx(317, abs=1)


def test_noise_holds_each_level_for_a_cycle():
    steps = itertools.pairwise(samples(notes=((100, 1),), wave="noise"))
    assert 90 <= sum(abs(a - b) > 200 for a, b in steps) <= 100


def test_a_note_may_be_shorter_than_a_sample():
    assert list(samples(notes=((440, 1e-9), (440, 1 / RATE)))) == [0]


def test_a_theme_or_a_later_mod_takes_a_cue_and_a_file_comes_as_bytes(tmp_path):
    wav = wav_of(Clip(notes=((200, 0.01),)))
    toml = """
        [sound.tick]
        cue = "focus"
        file = "tick.wav"
        [theme.loud]
        sounds = { press = "death" }
        [ruleset.loud]
        theme = "loud"
    """
    catalog = glowsnake.load([write_mod(tmp_path / "din", toml, files={"tick.wav": wav})])
    bank = sound_bank_of(catalog.new_game("loud"))
    assert bank.clips[bank.cues["focus"]].wav == wav
    assert (bank.cues["press"], bank.cues["back"]) == ("sounds:death", "sounds:back")


def test_a_flood_of_sounds_takes_few_voices_and_a_bad_one_is_reported_once(
    hidden_window, monkeypatch
):
    import pyglet.media

    sounding, reports = set(), []

    class Player:
        source = True

        def queue(self, source):
            assert source.duration == pytest.approx(0.1)

        def play(self):
            sounding.add(self)

        def pause(self):
            sounding.remove(self)

        def delete(self):
            self.source = None

    monkeypatch.setattr(pyglet.media, "Player", Player)
    speaker = Speaker(reports.append)
    speaker.bank = SoundBank({"beep": Clip(notes=((440, 0.1),)), "bad": Clip(b"RIFF")})
    for sound in ["bad", "beep"] * 300:
        speaker.play(sound)
        speaker.flush()
    assert (len(sounding), len(reports)) == (VOICES, 1)
    speaker.muted = True
    speaker.flush()
    assert not sounding


@pytest.fixture
def feast(tmp_path):
    return write_mod(tmp_path / "feast", MOD)


def test_menus_the_countdown_and_meals_are_heard_but_not_the_game_behind_the_title(open_app, feast):
    catalog = glowsnake.load([feast], disable=["achievements"])  # a first meal would win one
    sitting = open_app(catalog, "feast", straight_in=False)
    sitting.wait(2)
    assert sitting.game.snakes[0].score
    assert not sitting.heard()
    for act, sounds in (
        (lambda: sitting.press("DOWN", "UP"), {"focus"}),
        (lambda: sitting.press("ENTER"), {"press"}),
        (lambda: sitting.wait(1.5), set()),
        (lambda: (sitting.press("RIGHT"), sitting.wait(1)), {"start", "eat"}),
        (lambda: sitting.press("ESCAPE"), {"back"}),
        (lambda: sitting.press("ESCAPE"), {"back"}),
        (lambda: sitting.wait(1.5), {"countdown"}),
    ):
        act()
        assert set(sitting.heard()) == sounds


def test_the_key_and_the_icon_mute_and_the_config_remembers(open_app, feast, home):
    (home / "config.toml").write_text("# mine\n[options]\nvolume = 0.25\n")
    sitting = open_app(glowsnake.load([feast], player=True), "feast")
    assert sitting.app.speaker.volume == 0.25
    sitting.press("M")
    sitting.wait(3)
    assert not sitting.heard()
    assert glowsnake.load(player=True).options.muted

    left, top, width, height = sitting.app.controls.mute_button.box
    sitting.click(left + width / 2, top + height / 2)
    sitting.wait(1)
    assert "eat" in sitting.heard()
    assert (home / "config.toml").read_text() == "# mine\n[options]\nvolume = 0.25\nmuted = false\n"


def test_muting_works_though_the_config_is_broken(open_app, feast, home):
    sitting = open_app(glowsnake.load([feast], player=True), "feast")
    (home / "config.toml").write_text("[options")
    sitting.press("M")
    assert sitting.app.speaker.muted
    assert "config.toml:1" in sitting.notices
