"""A folder of code can be taken in at a glance."""

from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]
CODE = ("benchmarks", "core", "frontend", "mods", "plugins", "scripts", "tests")
STORED_DATA = ROOT / "tests/promises/data"  # as releases wrote it
MOST_FILES = 20


def test_no_folder_holds_more_than_twenty_files():
    counts = Counter(
        str(file.parent.relative_to(ROOT))
        for top in CODE
        for file in (ROOT / top).rglob("*")
        if file.is_file() and file.suffix != ".pyc" and not file.is_relative_to(STORED_DATA)
    )
    assert "core/glowsnake" in counts
    assert {folder: count for folder, count in counts.items() if count > MOST_FILES} == {}
