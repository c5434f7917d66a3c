"""Share codes: `mods share`, and `mods install CODE`."""

import random
import textwrap

import pytest

import glowsnake
from glowsnake import GlowsnakeError, limits, tools
from glowsnake.tools.sharing import codes
from support.modding import GOLDEN, cli, write_mod

BOG = '[level.bog]\nboard = """\n. . . . .\n. 1 . . .\n. . . . .\n"""\nlegend.1 = "swamp:mud"'


@pytest.fixture(scope="module")
def code():
    return codes.encode("gold", {"mod.toml": GOLDEN.encode()})


@pytest.mark.usefixtures("whole_game")
def test_a_new_food_reaches_a_friend_in_one_short_line(tmp_path, monkeypatch):
    cli("mods", "new", "chili")
    line = cli("mods", "share", "chili").stdout
    assert line.startswith("glow1-")
    assert (len(line) < 500, line.count("\n")) == (True, 1)
    monkeypatch.setenv("GLOWSNAKE_HOME", str(tmp_path / "friend"))
    result = cli("mods", "install", *textwrap.wrap(line.upper(), 50))
    assert result.stdout.startswith('"chili" is data only.\n  It has: food chili.\n')
    assert "chili:chili" in glowsnake.load(player=True).content("food")


def random_files(chance):
    word = "".join(chance.choices("abcxyzäß蛇ж", k=chance.randint(1, 8)))
    foods = [
        f'[food.f{n}]  # {word}\nname = "{word}"\neffects.score = {chance.randint(-99, 99)}\n'
        for n in range(chance.randint(0, 5))
    ]
    text = "".join(foods).replace("\n", chance.choice(["\n", "\r\n"]))
    files = {"mod.toml": text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))}
    for n in range(chance.randint(0, 4)):
        folder = chance.choice(["", "art/", f"{word}/deep/"])
        files[f"{folder}{word} {n}.dat"] = chance.randbytes(chance.choice([0, 1, 7, 900]))
    return f"m{word}", files


@pytest.mark.parametrize("seed", range(6))
def test_random_data_mods_come_back_unchanged(home, tmp_path, seed):
    chance = random.Random(seed)
    mod_id, files = random_files(chance)
    text = tools.share_code(write_mod(tmp_path / mod_id, files=files)).text
    typed = "".join(chance.choice([c, c.upper(), f"{c} ", f"{c}\r\n"]) for c in text)
    tools.carry_out(tools.plan_install(typed))
    folder = home / "mods" / mod_id
    found = {p.relative_to(folder).as_posix(): p for p in folder.rglob("[!.]*") if p.is_file()}
    assert {name: path.read_bytes() for name, path in found.items()} == files


def test_many_more_random_bundles_come_back_unchanged():
    for mod_id, files in (random_files(random.Random(seed)) for seed in range(300)):
        assert codes.decode(codes.encode(mod_id, files)) == (mod_id, files)


@pytest.mark.parametrize("chat", ["look: {} have fun!", "`{}`", '"{}".', "\ufeff{}\r\n"])
def test_what_a_chat_puts_round_or_into_a_code_does_not_matter(code, chat):
    pasted = chat.format(f"{code[:30]}\u200b{code[30:60]}\u00ad{code[60:]}")
    assert tools.has_share_code(pasted)
    assert codes.decode(pasted) == codes.decode(code)


def test_every_cut_and_every_wrong_missing_or_extra_letter_is_noticed(code):
    for at in range(len("glow1-"), len(code)):
        with pytest.raises(GlowsnakeError, match="cut short"):
            codes.decode(code[:at])
        other = "b" if code[at] == "a" else "a"
        for typed in (other, "0", "é", "", code[at] + other):
            with pytest.raises(GlowsnakeError, match=r"mistyped|cut short"):
                codes.decode(code[:at] + typed + code[at + 1 :])


def test_a_newer_code_says_so(code):
    with pytest.raises(GlowsnakeError, match="a newer version of Glowsnake wrote this share code"):
        tools.plan_install(code.replace("glow1", "glow2"))


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"plugin.py": b"1 / 0"}, "only data"),
        ({"art/A.FRAG": b""}, "only data"),
        ({"plugin.py.": b""}, "only data"),
        ({"mod.toml": b"shader.s.file = 'a.txt'"}, "only data"),
        ({"../out.txt": b""}, "outside"),
        ({"big.txt": bytes(3 * limits.MB)}, "too large"),
        ({f"{n}.txt": b"" for n in range(300)}, "too large"),
        ({"a.txt": "text"}, "does not hold a mod"),
    ],
)
def test_a_code_that_was_made_by_other_means_changes_nothing(home, monkeypatch, files, words):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "CODE_BYTES", limits.ZIP_BYTES)
        patch.setattr(limits, "CODE_FILES", limits.ZIP_ENTRIES)
        text = codes.encode("a", {"mod.toml": b"", **files})
    result = cli("mods", "install", text, "--yes")
    assert (result.exit_code, words in result.stderr, list(home.iterdir())) == (1, True, [])


@pytest.mark.parametrize(
    "files",
    [{"plugin.py": ""}, {"a.frag": ""}, {"noise.dat": random.Random(1).randbytes(70_000)}],
)
def test_code_or_a_large_mod_must_go_as_a_zip(tmp_path, files):
    result = cli("mods", "share", write_mod(tmp_path / "a", files=files))
    assert (result.exit_code, result.stdout, "mods pack" in result.stderr) == (1, "", True)


def test_both_ends_are_told_which_mod_a_level_needs(home, tmp_path, monkeypatch):
    write_mod(home / "mods/swamp", "[tile.mud]")
    write_mod(home / "mods/bog", BOG)
    shared = cli("mods", "share", "bog")
    assert shared.stderr == 'Your friend also needs the mod "swamp".\n'
    monkeypatch.setenv("GLOWSNAKE_HOME", str(tmp_path / "friend"))
    refused = cli("mods", "install", "-", typed=shared.stdout)
    assert "needs the mod swamp" in refused.stderr
    assert (refused.exit_code, "Did you mean" in refused.stderr) == (1, False)


@pytest.mark.parametrize("way", ["words", "quoted", "utf-16 input"])
def test_a_message_with_a_level_and_the_mod_that_it_needs_installs_both(versions, way):
    bog = codes.encode("bog", {"mod.toml": BOG.encode()})
    swamp = codes.encode("swamp", {"mod.toml": b"[tile.mud]"})
    message = f"try this {bog} and you need {swamp} too"
    words = {"words": message.split(), "quoted": [message]}.get(way, ["-"])
    assert cli("mods", "install", *words, typed=message.encode("utf-16")).exit_code == 0
    assert versions().keys() == {"bog", "swamp"}


def test_a_message_with_a_cut_code_or_too_many_installs_nothing(code):
    for message, words in (f"{code} {code[:-5]}", "cut short"), (f"{code} " * 21, "over 20"):
        with pytest.raises(GlowsnakeError, match=words):
            tools.plan_install(message)
