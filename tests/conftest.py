"""What holds for every test: none touches the player's files or depends on luck, or skips in CI."""

import gc
import os
import random
import secrets
import sys

import pyglet
import pytest

from glowsnake_frontend.text import language
from support.desk import display, environment  # noqa: F401
from support.sitting import hidden_window, launch, open_app, sprint  # noqa: F401
from support.studio import studio  # noqa: F401

# pyglet chooses X11 or EGL once, at the first import of its display. Were that left to the first
# test that reaches for a window, the hidden window of all later ones could fail.
pyglet.options.headless = sys.platform == "linux"


@pytest.fixture(scope="session", autouse=True)
def _home_for_shared_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GLOWSNAKE_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("LANGUAGE", "en")  # whatever the system's is
        yield


@pytest.fixture(scope="module", autouse=True)
def _keep_collections_short():
    """What earlier files have left alive would be searched again in every later collection."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)  # loading mods makes many objects, and little garbage


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """This test's own GLOWSNAKE_HOME, empty."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GLOWSNAKE_HOME", str(folder))
    yield folder
    language.use(None)


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    """A game that is given no seed gets the same one on every run. `TEST_SEED` gives others."""
    random.seed(seed := os.environ.get("TEST_SEED", "0"))
    monkeypatch.setattr(secrets, "randbelow", random.Random(seed).randrange)


def _forbid_skipping(report):
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may skip in CI. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skipping((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skipping((yield))
