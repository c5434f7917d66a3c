"""Sound files as people really save them. Each holds 0.2 s of 440 Hz at half strength."""

import io
import itertools
import math
import struct
import wave
from array import array
from pathlib import Path

import pytest

import glowsnake
from glowsnake import limits
from support.modding import errors, write_mod

RATE = 22_050
TONE = [0.5 * math.sin(math.tau * 440 * n / RATE) for n in range(RATE // 5)]
FOLDER = Path(__file__).parent / "sounds"


def wav(bits=16, *, floats=False, channels=1, extensible=False, length=None, tone=TONE, rate=RATE):
    def sample(level):
        if floats:
            return struct.pack("<f" if bits == 32 else "<d", level)
        return int(level * 2 ** (bits - 1)).to_bytes(bits // 8, "little", signed=True)

    body, tag, step = (
        b"".join(sample(x) * channels for x in tone),
        1 + 2 * floats,
        channels * bits // 8,
    )
    form = struct.pack(
        "<HHIIHH", 0xFFFE if extensible else tag, channels, rate, rate * step, step, bits
    )
    if extensible:
        form += struct.pack("<HHIH", 22, bits, 0, tag) + bytes.fromhex(
            "000000001000800000aa00389b71"
        )
    chunks = b"WAVEJUNK\4\0\0\0....fmt " + struct.pack("<I", len(form)) + form + b"data"
    chunks += struct.pack("<I", len(body) if length is None else length) + body
    return b"RIFF" + struct.pack("<I", len(chunks) if length is None else length) + chunks


def load(folder, name, data):
    return glowsnake.load([write_mod(folder / "m", f"sound.a.file = '{name}'", files={name: data})])


FILES = {
    **{f"a.{end}": (FOLDER / f"tone.{end}").read_bytes() for end in ("ogg", "mp3", "flac")},
    "really_mp3.wav": (FOLDER / "tone.mp3").read_bytes(),
    "24.WAV": wav(24),
    "32.wav": wav(32, channels=2),
    "float.wav": wav(32, floats=True),
    "double.wav": wav(64, floats=True, extensible=True),
    "extensible.wav": wav(extensible=True),
    "piped.wav": wav(length=0xFFFFFFFF),
    "unfinished.wav": wav(length=0),
    "cut_short.wav": wav()[:-101],
}


@pytest.mark.parametrize("name", FILES)
def test_it_becomes_a_plain_wav_of_the_same_tone(tmp_path, name):
    catalog = load(tmp_path, name, FILES[name])
    assert not catalog.problems
    data = catalog.asset(f"m:{name}")
    assert glowsnake.check_asset(data, ".wav") == data
    with wave.open(io.BytesIO(data)) as sound:
        assert sound.getparams()[:2] == (1, 2)
        assert 0.19 < sound.getnframes() / sound.getframerate() < 0.3
        samples = array("h", sound.readframes(sound.getnframes()))
    assert max(samples) == pytest.approx(16_384, rel=0.15)
    rises = sum(a <= 8000 < b for a, b in itertools.pairwise(samples))
    assert rises == pytest.approx(88, abs=2)


def test_a_plain_wav_stays_as_it_is_and_surround_is_mixed_down():
    assert glowsnake.check_asset(wav(), ".wav") == wav()
    with wave.open(io.BytesIO(glowsnake.check_asset(wav(channels=6), ".wav"))) as sound:
        assert sound.getnchannels() <= 2
        assert max(array("h", sound.readframes(9999))) > 8000


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (wav(tone=[]), "is empty"),
        (wav(24, tone=[]), "is empty"),
        (wav()[: -2 * len(TONE)], "is empty"),
        (b"", "is empty"),
        (b"<html>Not found</html>", "is not a WAV, OGG, MP3 or FLAC"),
        (b"OggS" + bytes(24) + b"OpusHead", "Opus"),
        (wav(24, rate=100), "limit of 30 seconds"),
    ],
    ids=range(7),
)
def test_a_bad_sound_is_a_mistake_at_load(tmp_path, data, cause):
    (problem,) = errors(load(tmp_path, "a.wav", data))
    assert cause in problem.message


def test_notes_too_short_to_hear_are_a_mistake(tmp_path):
    (problem,) = errors(glowsnake.load([write_mod(tmp_path, "sound.a.notes = [[440, 1e-9]]")]))
    assert "is empty" in problem.message


def test_small_files_cannot_unpack_to_fill_the_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DECODED_BYTES", 100 * limits.KB)
    toml = "\n".join(f"sound.s{n}.file = '{n}.flac'" for n in range(3))
    files = {f"{n}.flac": FILES["a.flac"] for n in range(3)}
    (problem,) = errors(glowsnake.load([write_mod(tmp_path, toml, files=files)]))
    assert '"2.flac" takes the mod over the limit of 100 KB' in problem.message
