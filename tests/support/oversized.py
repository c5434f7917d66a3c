"""Mods at the edge of each limit."""

import io
import struct
import wave
import zipfile
import zlib

from support.modding import write_mod, write_zip

KB, MB = 1024, 1024 * 1024
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink">{}</svg>'


def png(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(bytes((width + 1) * height))
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(pixels) + chunk(b"IEND")


def wav(frames):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, 1000, 0, "NONE", ""))
        sound.writeframes(bytes(frames))
    return file.getvalue()


def with_icon(folder, name, data):
    return write_mod(folder, f'[food.a]\nicon = "{name}"', files={name: data})


def toml(text):
    return lambda folder, n: write_mod(folder, text(n).encode())


def board(width, height):
    return '[level.a]\nboard = """\n' + ("." * width + "\n") * height + '"""'


def many_mods(folder, count):
    for number in range(count):
        write_mod(folder / f"m{number}", f"[food.a]\nweight = {number}")
    return folder


def zip_of_entries(folder, count):
    folders = {f"{number}/": "" for number in range(count - 1)}
    return write_zip(folder / "a.zip", {"mod.toml": "", **folders})


def zip_of_bytes(folder, count):
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / "a.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        zipped.writestr("mod.toml", "")
        with zipped.open("zeros", "w") as file:
            for start in range(0, count, MB):
                file.write(bytes(min(MB, count - start)))
    return folder / "a.zip"


def nested_effects(depth):
    """`food.a.effects.score` is four deep."""
    return f"[food.a]\neffects.{'others.' * (depth - 4)}score = 1"


# The most that is allowed, what writes a mod of that size, and words of the refusal.
EDGES = {
    "board width": (512, toml(lambda n: f"[ruleset.a]\nsize = [{n}, 9]"), "at most 512"),
    "level width": (512, toml(lambda n: board(n, 3)), "limit of 512×512"),
    "level height": (512, toml(lambda n: board(3, n)), "limit of 512×512"),
    "seats": (8, toml(lambda n: f"[ruleset.a]\nseats = {['human'] * n}"), "at most 8"),
    "longest interval": (60_000, toml(lambda n: f"ruleset.a.interval_ms = {n}"), "at most 60,000"),
    "shortest interval": (-1, toml(lambda n: f"ruleset.a.interval_ms = {-n}"), "at least 1"),
    "fastest": (10_000, toml(lambda n: f"status.a.speed = {n / 100}"), "at most 100"),
    "slowest": (-100, toml(lambda n: f"status.a.speed = {-n / 10_000}"), "at least 0.01"),
    "TOML bytes": (4 * MB, toml(lambda n: (("#" * 1023 + "\n") * 4097)[:n]), "limit of 4 MB"),
    "TOML line": (8 * KB, toml(lambda n: "#" * n), "limit of 8 KB"),
    "TOML depth": (32, toml(nested_effects), "limit of 32 deep"),
    "mods": (1000, many_mods, "limit of 1,000"),
    "zip entries": (10_000, zip_of_entries, "limit of 10,000 entries"),
    "zip bytes": (256 * MB, zip_of_bytes, "limit of 256 MB"),
    "SVG bytes": (
        256 * KB,
        lambda folder, n: with_icon(folder, "a.svg", SVG.format("").ljust(n).encode()),
        "limit of 256 KB",
    ),
    "SVG depth": (
        63,
        lambda folder, n: with_icon(folder, "a.svg", SVG.format("<g>" * n + "</g>" * n)),
        "limit of 64 deep",
    ),
    "PNG side": (2048, lambda folder, n: with_icon(folder, "a.png", png(1, n)), "2048×2048"),
    "sound length": (
        30_000,
        lambda folder, n: write_mod(folder, "sound.a.file = 'a.wav'", files={"a.wav": wav(n)}),
        "limit of 30 seconds",
    ),
}
