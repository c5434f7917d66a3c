import pytest

from support.sitting import hidden_window, open_app  # noqa: F401


@pytest.fixture
def mark(tmp_path):
    """The file that `marking` makes."""
    return tmp_path / "ran"


@pytest.fixture
def marking(mark):
    return f"open({str(mark)!r}, 'w').close()\n"
