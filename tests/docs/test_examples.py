"""Every example in the guides runs, in a home folder that holds the page's files."""

import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import glowsnake
from support.modding import cli, trust_as_author, write_files, write_mod

ROOT = Path(__file__).parents[2]
GUIDES = [
    "achievements.md",
    "keys-and-camera.md",
    "modding.md",
    "pages.md",
    "rules.md",
    "bundled-mods.md",
    "campaigns.md",
    "puzzles.md",
    "stories.md",
    "sharing.md",
    "editor.md",
    "testing-mods.md",
    "commands.md",
]
FILE_NAME = re.compile(r"# (\S+\.(?:toml|py))\n")


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def run_command(line):
    program, *arguments = shlex.split(line)
    if program == "pytest":
        command = [sys.executable, "-m", "pytest", "-q", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert "3 passed" in done.stdout, done.stdout
        return
    assert program == "glowsnake"
    if arguments[0] == "play":  # the same game, with no window
        arguments = ["sim", *arguments[1:], "--max-moves", "150"]
    result = cli(*arguments)
    assert (result.exit_code, result.stderr) == (0, ""), f"{line}\n{result.output}"


@pytest.mark.parametrize("guide", GUIDES)
def test_a_guide_can_be_followed(guide, home, monkeypatch):
    monkeypatch.chdir(home)
    steps = []
    for language, text in blocks(ROOT / "docs" / guide):
        if named := FILE_NAME.match(text):
            write_files(home, {named[1]: text})
            if named[1].endswith("/plugin.py"):
                trust_as_author((home / named[1]).parent)
        else:
            steps.append((language, text))
    assert steps
    for language, text in steps:
        assert language in ("sh", "python", "text"), f"nothing runs this example:\n{text}"
        if language == "python":
            exec(text, {})
        for line in text.splitlines() if language == "sh" else ():
            run_command(line)
    assert glowsnake.load(player=True).problems == ()
    if list(home.rglob("test_*.toml")):
        run_command("glowsnake test")


def test_the_error_in_the_guide_is_a_real_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (shown,) = [text for language, text in blocks(ROOT / "docs/modding.md") if language == "text"]
    write_mod(Path("mods/golden"), "#\n[food.golden_apple]\nicon = 'apple'\nwieght = 1")
    assert cli("mods", "check", "mods/golden").stdout.replace("\\", "/").startswith(shown)


def test_the_readme_adds_a_food_switches_features_and_tests_a_mod(home):
    food, config, scenario = [text for kind, text in blocks(ROOT / "README.md") if kind == "toml"]
    assert len(food.splitlines()) == 5
    chili = write_mod(home / "mods/chili", food)
    assert glowsnake.load(player=True).new_game().find("chili:chili")

    write_files(home, {"config.toml": config, "mods/chili/tests/test_chili.toml": scenario})
    catalog = glowsnake.load(player=True)
    assert catalog.problems == ()
    assert (catalog.mods["portals"].state, catalog.mods["fog"].state) == ("off", "on")
    assert catalog.new_game().rules.walls.endswith("solid")
    run_command(shlex.join(["glowsnake", "test", str(chili)]))


def test_the_reference_is_current():
    pages = runpy.run_path(str(ROOT / "scripts/write_reference.py"))["pages"]()
    written = {path.name: path.read_text("utf-8") for path in (ROOT / "docs/reference").iterdir()}
    stale = [name for name in {*pages, *written} if pages.get(name) != written.get(name)]
    assert stale == [], "run: python scripts/write_reference.py"


def test_every_command_is_in_the_manual():
    from glowsnake_frontend.cli import glowsnake as top

    names = [*top.commands, *(f"mods {name}" for name in top.commands["mods"].commands)]
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [name for name in names if f"`{name}" not in manual] == []


def anchors(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    broken = []
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text("utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    pages = [page.relative_to(ROOT).as_posix() for page in (ROOT / "docs").rglob("*.md")]
    assert [page for page in pages if f"({page})" not in readme] == []
