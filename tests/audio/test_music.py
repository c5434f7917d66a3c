"""What notes come to, and when they are heard. test_window.py makes a recording."""

import io
import itertools
import math
import wave
from array import array
from fractions import Fraction
from unittest import mock

import pytest

import glowsnake
from glowsnake.internal import MemoryProfiles, Window
from glowsnake_frontend.audio import streams, voices
from glowsnake_frontend.audio.clips import Clip, wav_of
from glowsnake_frontend.audio.music_files import Loop, check_loop, loop_of, looped
from glowsnake_frontend.audio.tension import tension_of
from glowsnake_frontend.audio.voices import RATE
from glowsnake_frontend.player.records.rankings import ranking_of
from support.modding import cli, errors, write_mod
from support.scenes import scene, snake


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load()


def piece_of(tmp_path, toml, **files):
    catalog = glowsnake.load([write_mod(tmp_path / "m", f"[music.x]\n{toml}", files=files)])
    assert catalog.problems == ()
    return catalog, catalog.get("music", "m:x")


def piece_for(catalog, game, asked=None):
    return Window(catalog, MemoryProfiles({})).music(game, asked)


def heard(piece, seconds, tension=1):
    band = streams.Sequencer(piece)
    band.tension = tension
    return array("h", b"".join(itertools.islice(band, round(seconds * 10))))[::2]


def cycles(values):
    return sum(a <= 0 < b for a, b in itertools.pairwise(values))


def loudness(values):
    return math.sqrt(sum(value * value for value in values) / len(values))


def test_notes_keep_their_pitch_and_time_and_the_loop_has_no_seam(tmp_path):
    toml = 'bpm = 60\ntracks.t = { voice = "sine", steps = 2, notes = "A4 - | . Bb5:1" }'
    samples = heard(piece_of(tmp_path, toml)[1], 4)
    assert cycles(samples[: RATE * 9 // 10]) == pytest.approx(440 * 0.9, abs=1.5)
    assert not any(samples[RATE : RATE * 3 // 2])
    assert cycles(samples[RATE * 3 // 2 : RATE * 19 // 10]) == pytest.approx(932.3 * 0.4, abs=1.5)
    assert samples[RATE * 21 // 10 :] == samples[RATE // 10 : RATE * 2]
    steepest = max(samples) * math.tau * 932.3 / RATE
    assert max(abs(a - b) for a, b in itertools.pairwise(samples)) < steepest * 1.05


def test_sections_follow_the_order_and_short_parts_repeat(tmp_path):
    toml = """
        order = ["b", "a"]
        tracks.drum = { voice = "kick", steps = 1, notes = "x" }
        tracks.tune = { steps = 1, sections = { a = "C4:2", b = "C5+E5:3" } }
    """
    notes = itertools.islice(piece_of(tmp_path, toml)[1].played(), 9)
    played = [(note.start, note.pitches if note.track.voice != "kick" else "x") for note in notes]
    assert [start for start, what in played if what == "x"] == [0, 1, 2, 3, 4, 5]
    assert [each for each in played if each[1] != "x"] == [(0, (72, 76)), (3, (60,)), (5, (72, 76))]


def test_every_voice_that_a_track_may_name_starts_and_ends_in_silence(catalog):
    track = next(iter(catalog.get("music", "afterglow").tracks.values()))
    for voice in type(track).model_fields["voice"].annotation.__args__:
        for pitch in 23, 60, 108:
            samples = array("i", voices.note(voice, pitch, 0.5))
            assert voices.PEAK / 8 < max(map(abs, samples)) <= voices.PEAK * 1.001, voice
            assert max(abs(samples[0]), abs(samples[-1])) < voices.PEAK / 100, voice


@pytest.mark.parametrize("name", ["night_drive", "overclock", "undertow"])
def test_our_pieces_build_with_the_tension_and_have_no_gap(catalog, name):
    piece = catalog.get("music", name)
    calm, tense = heard(piece, 4, 0), heard(piece, 4, 1)
    assert loudness(tense) > 1.25 * loudness(calm)
    assert max(map(abs, tense)) < 0.95 * 2**15
    assert min(max(calm[at : at + RATE // 20]) for at in range(0, 4 * RATE, RATE // 20)) > 200


def test_we_have_ten_pieces_that_differ_and_whose_parts_fill_their_sections(catalog):
    pieces = catalog.content("music").values()
    assert len({piece.bpm for piece in pieces}) == len(pieces) == 10
    for piece in pieces:
        for section in set(piece.order):
            texts = [
                (each, each.sections.get(section, each.notes)) for each in piece.tracks.values()
            ]
            beats = [
                Fraction(sum(int(word.partition(":")[2] or 1) for word in words), track.steps)
                for track, text in texts
                if (words := (text or "").replace("|", " ").split())
            ]
            assert all(max(beats) % each == 0 for each in beats), (piece.id, section)


def test_the_loudest_piece_is_rounded_off_and_does_not_wrap(tmp_path):
    track = '{ voice = "sine", volume = 1, notes = "A2+A2+A2+A2+A2+A2:16" }'
    samples = heard(
        piece_of(tmp_path, "\n".join(f"tracks.t{n} = {track}" for n in range(12)))[1], 1
    )
    assert 30_000 < max(samples) < 32_767
    assert cycles(samples) == pytest.approx(110, abs=1)


def test_a_file_may_be_long_and_loops_and_may_be_a_sound_too(tmp_path):
    short = wav_of(Clip(notes=((400, 0.25),), wave="sine"))
    long = wav_of(Clip(notes=((0, 40),)))
    toml = 'file = "a.wav"\n[sound.s]\nfile = "a.wav"\n[music.long]\nfile = "b.wav"'
    catalog, piece = piece_of(tmp_path, toml, **{"a.wav": short, "b.wav": long})
    blocks = itertools.islice(looped(catalog.asset(piece.file), Loop()), 20)
    assert cycles(array("h", b"".join(blocks))[: 2 * RATE : 2]) == pytest.approx(400, abs=5)


def tagged(**tags):
    """Half a second each of 800, 200 and 400 Hz at 44,100 samples a second, with ID3 tags."""
    tones = [
        math.sin(math.tau * hertz * at / 44_100)
        for hertz in (800, 200, 400)
        for at in range(22_050)
    ]
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 44_100, 0, "NONE", ""))
        sound.writeframes(array("h", [int(9000 * each) for each in tones]))
    fields = [f"\0{name}\0{value}".encode() for name, value in tags.items()]
    frames = b"".join(b"TXXX" + len(each).to_bytes(4) + b"\0\0" + each for each in fields)
    id3 = b"ID3\3\0\0" + len(frames).to_bytes(4) + frames
    body = file.getvalue()[8:] + b"id3 " + len(id3).to_bytes(4, "little") + id3
    return b"RIFF" + len(body).to_bytes(4, "little") + body


@pytest.mark.parametrize(
    ("tags", "pitches"),
    [
        ({}, [800, 200, 400, 800, 200]),
        ({"LOOPSTART": 22_050}, [800, 200, 400, 200, 400]),
        ({"LOOPSTART": 22_050, "LOOPLENGTH": 22_050}, [800, 200, 200, 200, 200]),
        ({"LoopStart": 22_050, "LoopLength": 0}, [800, 200, 400, 200, 400]),
        ({"LOOP_START": "0:00.5", "LOOP_END": "1.0"}, [800, 200, 200, 200, 200]),
        ({"LOOPEND": 44_100}, [800, 200, 800, 200, 800]),
    ],
)
def test_loop_tags_let_an_intro_play_once_and_the_loop_does_not_click(tags, pitches):
    file, half = tagged(**tags), RATE // 2
    samples = array("h", b"".join(itertools.islice(looped(file, loop_of(file)), 40)))[::2]
    halves = [samples[at * half : (at + 1) * half] for at in range(5)]
    assert [2 * cycles(each) for each in halves] == pytest.approx(pitches, abs=3)
    steepest = 9000 * math.tau * 800 / RATE
    assert max(abs(a - b) for a, b in itertools.pairwise(samples)) < 2 * steepest


@pytest.mark.parametrize(
    ("tags", "words"),
    [
        (
            {"LOOPSTART": "soon"},
            'LOOPSTART cannot be "soon". Write a number of samples.* or a time',
        ),
        ({"LOOPSTART": -5}, 'LOOPSTART cannot be "-5"'),
        ({"LOOPSTART": 441_000}, "from 10 s to 1.5 s"),
        ({"LOOPSTART": 0, "LOOPLENGTH": 1}, "from 0 s to 0 s"),
    ],
)
def test_loop_tags_that_cannot_be_followed_are_named(tags, words):
    with pytest.raises(ValueError, match=words):
        loop_of(tagged(**tags))


def cut_short(start):
    """Its header says 15 s, its tags come first, and 1.5 s are there."""
    file = tagged(LOOPSTART=start)
    data, tags = file.index(b"data"), file.rindex(b"id3 ")
    chunk = file[tags:] + b"\0" * (len(file) % 2)
    length = (15 * 2 * 44_100).to_bytes(4, "little")
    return file[:data] + chunk + b"data" + length + file[data + 8 : tags]


@pytest.mark.parametrize("start", ["0:05", "1.499"])
def test_a_file_that_ends_before_its_loop_says_so(start):
    file = cut_short(start)
    with pytest.raises(ValueError, match="ends before its loop"):
        list(itertools.islice(looped(file, loop_of(file)), 40))
    with pytest.raises(ValueError, match="ends before its loop"):
        check_loop(file)


def test_mods_check_names_each_file_whose_loop_cannot_be_followed(tmp_path):
    files = {"a.wav": tagged(LOOPSTART="soon"), "b.wav": cut_short("0:05"), "c.wav": tagged()}
    files |= {"d.wav": tagged(LOOPSTRAT=22_050), "e.wav": tagged(LOOPLENGTH=441_000)}
    toml = "".join(f'music.{name[0]}.file = "{name}"\n' for name in files)
    output = cli("mods", "check", write_mod(tmp_path / "m", toml, files=files)).output
    assert 'a.wav: warning: its tag LOOPSTART cannot be "soon"' in output
    assert "b.wav: warning: it ends before its loop, which starts at 5 s" in output
    assert "d.wav: warning: its tag LOOPSTRAT does nothing. Call it LOOPSTART." in output
    assert (
        "e.wav: warning: its loop tags end the loop at 10.0 s, but the file ends at 1.5" in output
    )
    assert "0 errors, 4 warnings" in output


def test_the_notice_of_a_bad_tag_names_the_file(tmp_path, monkeypatch):
    import pyglet.media

    from glowsnake_frontend.audio.jukebox import Jukebox

    monkeypatch.setattr(pyglet.media, "Player", mock.Mock())
    catalog, _ = piece_of(tmp_path, 'file = "a.wav"', **{"a.wav": tagged(LOOPSTART="soon")})
    jukebox = Jukebox((notices := []).append)
    jukebox.volume = 1
    jukebox.choose(Window(catalog, MemoryProfiles({})), catalog.new_game())
    for _ in range(20):
        jukebox.tick(1)
    (notice,) = notices
    assert "(m:a.wav) repeats, since its tag LOOPSTART" in notice


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("", "either a file or tracks"),
        ('file = "bad.ogg"', "is damaged"),
        ('tracks.t.notes = "A4 H4"', '"H4" is not a note'),
        ('tracks.t.notes = "- A4"', '"-" is not a note'),
        ('tracks.t.notes = "A4:0"', "a number of steps"),
        ('tracks.t.notes = " | "', "there are no notes"),
        ('tracks.t.notes = "A4:999 A4:999"', "over the limit"),
        ('tracks.t.voice = "pad"', "needs notes or sections"),
        ('order = ["b"]\ntracks.t.sections.a = "A4"', "There are: a."),
    ],
)
def test_a_mistake_is_named(tmp_path, toml, words):
    mod = write_mod(tmp_path / "m", f"[music.x]\n{toml}", files={"bad.ogg": b"no music"})
    (problem,) = errors(glowsnake.load([mod]))
    assert words in problem.message


def test_a_rulesets_own_piece_comes_first_then_the_last_mods(tmp_path, catalog):
    toml = 'tracks.t.notes = "A4"\n[music.duel]\nextends = "x"\nrulesets = ["cyber"]'
    modded, _ = piece_of(tmp_path, toml)
    chosen = [piece_for(modded, name and modded.new_game(name)) for name in ("cyber", "neon", None)]
    assert [each.id for each in chosen] == ["m:duel", "m:x", "music:afterglow"]
    assert len({piece_for(catalog, catalog.new_game(seed=seed)).id for seed in range(3)}) == 3


def test_the_music_of_bosses_plays_only_where_it_is_asked_for(catalog):
    games = [catalog.new_game(seed=seed) for seed in range(12)]
    assert "music:showdown" not in {piece_for(catalog, game).id for game in games}
    assert piece_for(catalog, games[0], "music:showdown").id == "music:showdown"
    assert piece_for(catalog, games[0], "host:unknown") is piece_for(catalog, games[0])


def test_without_the_plugin_there_is_silence_and_the_same_scoreboard(catalog):
    quiet = glowsnake.load(disable=["music"])
    assert piece_for(quiet, None) is None
    assert ranking_of(quiet.new_game()) == ranking_of(catalog.new_game())


def test_tension_grows_with_length_and_peaks_as_time_runs_out():
    short, long = (scene(snakes=(snake(*[(x, 0) for x in range(n)]),)) for n in (4, 30))
    last = scene(snakes=short.snakes, time_left_ms=9000)
    assert 0.2 < tension_of(short) < 0.3 < 0.7 < tension_of(long) < tension_of(last) == 1


def test_it_follows_the_screen_ducks_under_a_death_and_obeys_mute(open_app, catalog, monkeypatch):
    import pyglet.media

    sounding = []

    class Player:
        def queue(self, source):
            assert not any(source.get_audio_data(400).data)  # the window's thread reads this

        def play(self):
            sounding.append(self)

        def pause(self):
            sounding.remove(self)

        def delete(self):
            self.volume = None

    def wait(seconds):
        for _ in range(round(seconds * 20)):
            sitting.app.update(0.05)
            music.tick(0.05)

    monkeypatch.setattr(pyglet.media, "Player", Player)
    sitting = open_app(catalog, "cyber", straight_in=False)
    music = sitting.app.speaker.music
    wait(0.1)
    assert not sounding
    wait(1)
    assert (music.piece.plays_in, len(sounding)) == ("menus", 1)
    before = sounding[0].volume
    sitting.press("ENTER")
    sitting.start()
    sitting.app.update(0.05)
    music.tick(2)  # the game was slow to load
    assert sounding[0].volume > before * 0.8
    wait(3)
    (player,), piece = sounding, music.piece
    assert (piece.plays_in, music.tension > 0.2) == ("games", True)
    full = player.volume
    sitting.game.kill(sitting.game.snakes[0])
    wait(0.4)
    assert player.volume < full / 4
    sitting.press("P")
    wait(4)
    assert (player.volume, music.piece, music.tension) == (full, piece, 0)
    sitting.app.set_option("music_volume", 0.3)
    wait(1)
    assert player.volume == pytest.approx(full / 2)
    sitting.press("M")
    wait(0.4)
    assert not sounding
