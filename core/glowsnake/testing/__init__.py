"""Testing mods with no window and none of the player's files."""

from glowsnake.testing.files import Result, find_scenario_files, run_scenario_file
from glowsnake.testing.harness import Harness

__all__ = ["Harness", "Result", "find_scenario_files", "run_scenario_file"]
