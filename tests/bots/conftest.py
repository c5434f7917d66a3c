import pytest

import glowsnake
from support.bots import FakeBot


@pytest.fixture(scope="package")
def catalog():
    return glowsnake.load()


@pytest.fixture
def bot():
    made = []

    def make(answer):
        made.append(FakeBot(answer))
        return made[-1]

    yield make
    for each in made:
        each.close()
