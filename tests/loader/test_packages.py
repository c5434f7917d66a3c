"""A mod's Python is a real package, and no handler in it is ignored."""

import gc
import sys

import pytest

import glowsnake
from support.modding import write_mod, write_zip

HEAD = "import functools\nfrom glowsnake import hookimpl\n"
BODY = "def game_started(game): game.snakes[0].score += 5\n"
PACKAGE = {
    "mod.toml": "",
    "__init__.py": "FIRST = 1",
    "extra.py": "SECOND = 20",
    "data/third.txt": "300",
    "plugin.py": """
import importlib, importlib.resources, importlib.util, pickle, pkgutil
import plum.extra
from glowsnake import hookimpl
from . import FIRST, extra

class Thing: ...

assert importlib.import_module(".extra", __package__) is extra is plum.extra
assert type(pickle.loads(pickle.dumps(Thing()))) is Thing
assert {"extra", "plugin"} <= {m.name for m in pkgutil.iter_modules(plum.__path__)}
assert importlib.util.find_spec(".absent", __package__) is None

@hookimpl
def game_started(game):
    texts = [
        (importlib.resources.files(__package__) / "data/third.txt").read_text(),
        (importlib.resources.files(__package__ + ".data") / "third.txt").read_text(),
        pkgutil.get_data(__name__, "data/third.txt"),
        pkgutil.get_data(__package__, "data/third.txt"),
    ]
    game.snakes[0].score = FIRST + extra.SECOND + sum(map(int, texts))
""",
}


def score(catalog):
    return catalog.new_game(strict=True).snakes[0].score


@pytest.mark.parametrize("zipped", [False, True])
def test_a_mod_is_a_package(tmp_path, zipped):
    if zipped:
        path = write_zip(tmp_path / "plum.zip", PACKAGE)
    else:
        path = write_mod(tmp_path / "plum", files=PACKAGE)
    before = set(sys.modules)
    catalog = glowsnake.load(path)
    assert catalog.problems == ()
    assert score(catalog) == 1221
    assert not list(tmp_path.rglob("__pycache__"))
    modules = [name for name in sys.modules.keys() - before if "plum" in name.split(".")]
    assert modules
    del catalog
    gc.collect()
    assert not sys.modules.keys() & modules


def test_an_init_that_fails_only_warns(tmp_path):
    files = {"__init__.py": "A = 1\nimport nothing_of_the_kind"}
    catalog = glowsnake.load(write_mod(tmp_path, "", f"{HEAD}@hookimpl\n{BODY}", files))
    assert [(p.line, p.warning) for p in catalog.problems] == [(2, True)]
    assert score(catalog) == 5


@pytest.mark.parametrize(
    "line", ["from plum import N", "from ..plum import N", "from .. import plum"]
)
def test_a_downloaded_mod_is_imported_by_its_plain_name(tmp_path, line):
    write_mod(tmp_path / "plum-main", files={"__init__.py": "N = 1"})
    write_mod(tmp_path / "jam", 'mod.requires = "plum"', line)
    assert glowsnake.load(tmp_path).problems == ()


@pytest.mark.parametrize(
    "code",
    [
        f"@hookimpl\n@functools.cache\n{BODY}",
        f"@functools.lru_cache(8)\n@hookimpl\n{BODY}",
        f"@staticmethod\n@hookimpl\n{BODY}",
        f"@hookimpl\n@staticmethod\n{BODY}",
        "def add(game, n): game.snakes[0].score += n\n"
        "game_started = hookimpl(functools.partial(add, n=5))",
        "class A:\n @hookimpl\n def game_started(self, game): game.snakes[0].score += 5\n"
        "game_started = A().game_started",
        f"class A:\n @staticmethod\n @hookimpl\n {BODY}game_started = A.game_started",
        f"class A:\n @hookimpl\n @staticmethod\n {BODY}game_started = A.game_started",
    ],
)
def test_any_marked_callable_at_the_top_is_heard_or_reported(tmp_path, code):
    catalog = glowsnake.load(write_mod(tmp_path, "", HEAD + code))
    lost_its_mark = "@hookimpl\n @staticmethod" in code  # Python hands out the bare function
    assert bool(catalog.problems) == lost_its_mark
    assert score(catalog) == (0 if lost_its_mark else 5)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (f"class A:\n @staticmethod\n @hookimpl\n {BODY}", "not in a class"),
        (f"class A:\n @hookimpl\n @classmethod\n {BODY}", "not in a class"),
        (f"class A:\n class B:\n  @hookimpl\n  @functools.cache\n  {BODY}", "not in a class"),
        ("from . import other", "Import it in plugin.py"),
    ],
)
def test_a_handler_anywhere_else_is_reported(tmp_path, code, words):
    files = {"other.py": f"{HEAD}@hookimpl\n{BODY}"}
    (problem,) = glowsnake.load(write_mod(tmp_path, "", HEAD + code, files)).problems
    assert words in problem.message
    assert problem.line >= 4
