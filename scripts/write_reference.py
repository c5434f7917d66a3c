"""Write docs/reference/ from the models and docstrings. Run it after changing either."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))  # for `scripts` and `plugins`

from scripts.reference.limits_page import limits_page
from scripts.reference.python_pages import hooks_page, python_page
from scripts.reference.toml_pages import effects_page, scenarios_page, toml_page

FOLDER = Path(__file__).parent.parent / "docs" / "reference"
NOTICE = "<!-- Written by scripts/write_reference.py. Change the code, and run that. -->"


def pages() -> dict[str, str]:
    writers = [toml_page, effects_page, hooks_page, python_page, scenarios_page, limits_page]
    parts = {write.__name__.removesuffix("_page"): filter(None, write()) for write in writers}
    return {f"{name}.md": "\n\n".join([NOTICE, *each]) + "\n" for name, each in parts.items()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in pages().items():
        (FOLDER / name).write_text(text, "utf-8", newline="\n")
