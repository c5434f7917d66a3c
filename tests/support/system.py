"""What tests need from the machine."""

import ctypes.util
import os
import shutil
from contextlib import suppress

import pytest


def lacking(what):
    """Skip the test, or fail it in CI, where nothing may skip."""
    if os.environ.get("CI"):
        pytest.fail(what)
    pytest.skip(what)


def require(program, package):
    if not shutil.which(program):
        lacking(f"{program} is missing; install the package {package}")


def require_library(name, package):
    if not ctypes.util.find_library(name):
        lacking(f"the library {name} is missing; install the package {package}")


def make_link(path, target):
    with suppress(OSError):  # Windows asks for a privilege
        path.symlink_to(target)
    if not path.is_symlink():
        lacking("this account cannot make links")
