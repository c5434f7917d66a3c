"""Installed outside the checkout, the game works from any directory."""

import json
import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
import wave
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from support.modding import write_mod
from support.system import lacking, require

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]
TONE = ROOT / "tests/loader/sounds/tone.ogg"
LOAD_THE_SOUND = """
import pathlib, glowsnake
print(glowsnake.__file__)
pathlib.Path("decoded.wav").write_bytes(glowsnake.load(player=True).asset("chime:tone.ogg"))
"""


def run(*command, cwd):
    env = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command compiles the whole game again
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    if "Glowsnake needs OpenGL" in done.stderr or "system library" in done.stderr:
        lacking(done.stderr)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_of_project(folder):
    for name in ("core", "frontend", "plugins", "mods"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def wheel_of(project):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", project / "dist", project, cwd=project)
    return next((project / "dist").glob("*.whl"))


def git_url_of(project):
    require("git", "git")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["-c", "commit.gpgsign=false", "commit", "-m", "All"]):
        run(*git, *command, cwd=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("package", [wheel_of, git_url_of])
def test_an_install_plays_draws_german_and_takes_mods(package, tmp_path, home):
    project, environment = copy_of_project(tmp_path / "project"), tmp_path / "environment"
    venv.create(environment, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": environment, "platbase": environment})
    # This lends it our dependencies, but not the .pth file that leads to the checkout.
    Path(paths["purelib"], "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    python, glowsnake = (Path(paths["scripts"], name) for name in ("python", "glowsnake"))
    install = [python, *PIP[1:], "install", "--ignore-installed", "--no-compile", *OFFLINE]
    run(*install, package(project), cwd=tmp_path)
    shutil.rmtree(project)
    elsewhere = tmp_path / "some where"
    elsewhere.mkdir()

    sound = {"tone.ogg": TONE.read_bytes()}
    write_mod(home / "mods/chime", 'sound.ding.file = "tone.ogg"', files=sound)
    assert run(python, "-c", LOAD_THE_SOUND, cwd=elsewhere).startswith(str(environment))
    with wave.open(str(elsewhere / "decoded.wav")) as decoded:
        assert 0.19 < decoded.getnframes() / decoded.getframerate() < 0.3

    played = run(glowsnake, "sim", "--seed", "1", "--max-moves", "100", "--json", cwd=elsewhere)
    (game,) = json.loads(played)["games"]
    assert game["moves"] == 100
    assert any(snake["eaten"] for snake in game["snakes"])

    def shot(language):
        (home / "config.toml").write_text(f'[options]\nlanguage = "{language}"')
        flags = "--size", "320x180", "--at-ms", "1000", "--seed", "1"
        run(glowsnake, "shot", "shot.png", *flags, cwd=elsewhere)
        with Image.open(elsewhere / "shot.png") as picture:
            return picture.convert("L")

    english, german = shot("en"), shot("de")
    assert english.size == german.size == (320, 180)
    assert english.getextrema()[1] > 150
    assert ImageChops.difference(english, german).getbbox()

    run(glowsnake, "mods", "new", "plum", cwd=elsewhere)
    assert run(glowsnake, "test", cwd=elsewhere).endswith("1 passed, 0 failed\n")
    assert "1 passed" in run(python, "-m", "pytest", "-q", cwd=home / "mods/plum")
