"""Timing and reporting, for all the benchmarks."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

GLOWSNAKE = (sys.executable, "-m", "glowsnake_frontend")


def best(*workloads: Callable[[], float], rounds: int = 15) -> list[float]:
    """The least seconds of each. They take turns, so that a busy spell hits them all alike."""
    results = [[workload() for workload in workloads] for _ in range(rounds)]
    return [min(column) for column in zip(*results, strict=True)]


def seconds_of(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def sim(*flags: str) -> tuple[Any, float]:
    """What `glowsnake sim --json` prints, and the wall-clock seconds that it takes."""
    start = time.perf_counter()
    done = subprocess.run([*GLOWSNAKE, "sim", "--json", *flags], capture_output=True, check=True)
    return json.loads(done.stdout), time.perf_counter() - start


def report(what: str, figure: str, target: str = "", *, met: bool = True) -> None:
    verdict = f"{target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"  {what:<58} {figure:<40} {verdict}", flush=True)
