"""Deletes the scores, saves and replays that the game wrote, and lists them."""

import sys
from contextlib import suppress
from pathlib import Path

import glowsnake
from glowsnake import Catalog, GlowsnakeError
from glowsnake_frontend.player.games import game_files, kept_game


def _opens(catalog: Catalog, path: Path) -> bool:
    try:
        catalog.open(path)
    except GlowsnakeError:
        return False
    return True


def written_files() -> list[Path]:
    """A file that the player has named counts only if it really is a save or a replay."""
    home, scores = glowsnake.home(), Path(game_files.SCORES)
    patterns = (
        kept_game.NOTE,
        scores.name,
        f"{scores}-journal",
        f"{scores.stem}-damaged-*{scores.suffix}*",
    )
    found = {path for pattern in patterns for path in home.glob(pattern)}
    # The player's config may switch a save format off, and their mods may add one.
    catalogs = [glowsnake.load()]
    with suppress(GlowsnakeError):
        catalogs.append(glowsnake.load(player=True))
    for catalog in catalogs:
        if kept := game_files.kept(catalog):
            found.update(kept.with_suffix(each.suffix) for each in catalog.content("save").values())
        found.update(path for path in game_files.records(catalog).values() if _opens(catalog, path))
        found.update(path for path in home.glob("best-runs/*") if _opens(catalog, path))
        for entry in (*game_files.saves(catalog), *game_files.replays(catalog)):
            if entry.path in found or entry.ruleset or _opens(catalog, entry.path):
                found.add(entry.path)
    return sorted(filter(Path.is_file, found))


def main() -> int:
    status, files = 0, written_files()
    for path in files:
        try:
            path.unlink()
        except OSError as error:
            print(f"{path} cannot be deleted: {error.strerror}.", file=sys.stderr)
            status = 1
        else:
            print(f"Deleted {path}")
    if not files:
        print(f"There are no scores, saves or replays in {glowsnake.home()}")
    return status


if __name__ == "__main__":
    sys.exit(main())
