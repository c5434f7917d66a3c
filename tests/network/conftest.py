import logging
import threading

import pytest

import glowsnake
from glowsnake_frontend.net.host import pending_callers
from glowsnake_frontend.net.link import LOGGER
from support.network import Party


@pytest.fixture(scope="session")
def catalog():
    return glowsnake.load()


@pytest.fixture
def host(catalog):
    """Opens a `Party`."""
    parties = []

    def host(catalog=catalog, **more):
        parties.append(Party(catalog, **more))
        return parties[-1]

    yield host
    for party in parties:
        party.close()


@pytest.fixture(autouse=True)
def _no_rest_between_strangers(monkeypatch):
    monkeypatch.setattr(pending_callers, "REST_S", 0)


@pytest.fixture(autouse=True)
def _no_crash_in_the_background(monkeypatch):
    """An exception in a connection's thread or task would otherwise go unseen."""
    crashes = []

    class Witness(logging.Handler):
        def emit(self, record):
            if record.name == "asyncio" or "handler failed" in record.getMessage():
                crashes.append(self.format(record))

    witness = Witness(logging.ERROR)
    monkeypatch.setattr(threading, "excepthook", lambda crash: crashes.append(crash.exc_value))
    for logger in LOGGER, logging.getLogger("asyncio"):
        monkeypatch.setattr(logger, "handlers", [witness])
    yield
    assert not crashes
