import json
import os
import pickle

import pytest

from glowsnake import GlowsnakeError, load
from support.modding import cli, write_mod
from support.playing import SUFFIXES

every_format = pytest.mark.parametrize("suffix", SUFFIXES)


def refusal(catalog, path):
    before = path.read_bytes()
    with pytest.raises(GlowsnakeError) as caught:
        catalog.open(path)
    assert path.read_bytes() == before
    assert path.name in str(caught.value)
    return str(caught.value).replace(str(path), "")


@every_format
def test_an_empty_or_truncated_file_is_named_so(catalog, game, tmp_path, suffix):
    path = tmp_path / f"game{suffix}"
    catalog.save(game, path)
    data = path.read_bytes()
    lines = [index + 1 for index, byte in enumerate(data[:-1]) if byte == ord("\n")]
    for length in {*range(1, len(data) - 1, len(data) // 20), *lines[::25], *lines[-12:]}:
        path.write_bytes(data[:length])
        assert "cut short" in refusal(catalog, path), length
    for nothing in (b"", b" \r\n", b"\xef\xbb\xbf"):
        path.write_bytes(nothing)
        assert "empty" in refusal(catalog, path)


@every_format
def test_a_file_of_another_format_says_what_to_rename_it(catalog, game, tmp_path, suffix):
    for other in set(SUFFIXES) - {suffix}:
        catalog.save(game, tmp_path / f"game{other}")
        path = (tmp_path / f"game{other}").replace(tmp_path / f"game{suffix}")
        assert f"Rename it to end in {other}" in refusal(catalog, path)


@every_format
def test_other_data_and_newer_versions_are_refused(catalog, game, tmp_path, suffix):
    path = tmp_path / f"game{suffix}"
    catalog.save({"shopping": ["milk"]}, path)
    assert "not a Glowsnake save" in refusal(catalog, path)
    for data in (game.snapshot(), game.replay()):
        catalog.save(data | {"format": 99, "novelty": 1}, path)
        assert "newer version" in refusal(catalog, path)


@every_format
def test_a_pickle_is_not_run(catalog, tmp_path, suffix):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    (tmp_path / f"game{suffix}").write_bytes(pickle.dumps(MakesFolder()))
    assert "damaged" in refusal(catalog, tmp_path / f"game{suffix}")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.json", b"[" * 100_000),
        ("a.toml", b"a = " + b"[" * 100_000),
        ("a.toml", b"a" + b".a" * 100_000 + b" = 1"),
        ("a.toml", b"x = { a" + b".a" * 100_000 + b" = 1 }"),
        ("a.toml", b"[a" + b".a" * 100_000 + b"]"),
        ("a.msgpack", b"\x91" * 100_000),
        ("a.msgpack", b"\xdd\xff\xff\xff\xff"),
    ],
    ids=range(7),
)
def test_absurd_nesting_is_refused(catalog, tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert "damaged" in refusal(catalog, tmp_path / name)


@every_format
def test_text_in_a_store_stays_text(tmp_path, suffix):
    code = """
        from glowsnake import hookimpl
        @hookimpl
        def game_started(mod): mod.store["map"] = ".x" * 500 + '\\r\\n\\0"\\ud800'
    """
    catalog = load([write_mod(tmp_path / "mapper", python=code)])
    game = catalog.new_game("", seed=0, names=["a\r\nb\x7f"])
    catalog.save(game, tmp_path / f"game{suffix}")
    assert catalog.open(tmp_path / f"game{suffix}").snapshot() == game.snapshot()


def test_the_limit_holds_for_reading_and_writing(catalog, game, tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    with path.open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    with pytest.raises(GlowsnakeError, match="64 MB"):
        catalog.open(path)
    monkeypatch.setattr("glowsnake.limits.SAVE_BYTES", 1024)
    with pytest.raises(GlowsnakeError, match="limit of 1 KB"):
        catalog.save(game, tmp_path / "other.json")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("suffix", [".JSON", ".Toml"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_again_loads(catalog, game, tmp_path, suffix, encoding):
    path = tmp_path / f"my gäme{suffix}"
    catalog.save(game, path)
    path.write_bytes(path.read_bytes().decode().replace("\n", "\r\n").encode(encoding))
    assert catalog.open(path).digest() == game.digest()


def test_an_unknown_suffix_and_a_missing_file_are_named(catalog, game, tmp_path):
    with pytest.raises(GlowsnakeError, match=r"\.json, \.msgpack, \.toml"):
        catalog.save(game, tmp_path / "game.txt")
    with pytest.raises(GlowsnakeError, match=r"nothing\.json"):
        catalog.open(tmp_path / "nothing.json")


def test_a_failed_save_leaves_the_old_one_whole(catalog, game, tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    catalog.save(game, path)
    old = path.read_bytes()
    game.step()
    with pytest.raises(GlowsnakeError, match="could not write"):
        catalog.save({"unwritable": print}, path)

    def disk_is_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_is_full)
    with pytest.raises(GlowsnakeError, match="No space left"):
        catalog.save(game, path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (old, [path])


def test_a_snake_that_fills_the_largest_board_saves_and_loads(catalog, tmp_path):
    snapshot = catalog.new_game("", seed=0, rules={"size": [512, 512]}).snapshot()
    ways = "".join(("L", "R")[y % 2] * 511 + "U" for y in range(512))
    snapshot["state"]["snakes"][0] |= {"head": [0, 0], "heading": "L", "ways": ways}
    game = catalog.restore(snapshot)
    body = game.snakes[0].body
    assert len(set(body)) == 512 * 512
    for suffix in SUFFIXES:
        catalog.save(game, tmp_path / f"game{suffix}")
        assert (tmp_path / f"game{suffix}").stat().st_size < 300_000
        assert catalog.open(tmp_path / f"game{suffix}").snakes[0].body == body


def sim(*arguments):
    result = cli("sim", "--json", *arguments)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["games"]


def test_sim_goes_on_from_a_save_or_a_replay_as_if_it_had_not_stopped(tmp_path):
    save, replay = tmp_path / "game.toml", tmp_path / "replay.msgpack"
    sim("--seed", 5, "--max-moves", 60, "--save", save, "--replay", replay)
    whole = sim("--seed", 5, "--max-moves", 120)
    assert whole[0]["moves"] == 120
    assert sim(save, "--max-moves", 120) == sim(replay, "--max-moves", 120) == whole


def test_sim_refuses_a_bad_file_in_a_sentence(tmp_path):
    (tmp_path / "game.json").write_text('{"glowsnake": "sa')
    result = cli("sim", tmp_path / "game.json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "cut short" in result.stderr
