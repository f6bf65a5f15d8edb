#!/usr/bin/env python3
"""Measures the harness itself: the gain from a second core, its overhead, and how it scales to 100,000 positions.

Run it on a quiet Linux or macOS machine with a release build. It exits with 1 if a figure misses its target.
"""

import argparse
import csv
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

MIDDLEGAMES = Path(__file__).resolve().parent.parent / "positions/data/middlegames.epd"


@dataclass(frozen=True)
class Usage:
    wall_seconds: float
    search_seconds: float
    peak_megabytes: float
    page_megabytes: float


@dataclass(frozen=True)
class Harness:
    program: str
    engine: str

    def measure(self, positions: int, nodes: str, jobs: int) -> Usage:
        """One `run`, from its start to its exit, on the bundled middlegames repeated under new names."""
        listing = subprocess.check_output([self.program, "suite", MIDDLEGAMES, "--json"], text=True)
        boards = [" ".join(json.loads(line)["fen"].split()[:4]) for line in listing.splitlines()]
        with tempfile.TemporaryDirectory() as folder:
            suite, out = Path(folder, "suite.epd"), Path(folder, "run")
            with suite.open("w") as file:
                for number, board in zip(range(positions), itertools.cycle(boards)):
                    print(f'{board} id "position {number}";', file=file)
            command = [self.program, "run", str(suite), "-e", self.engine, "--nodes", nodes, "--jobs", str(jobs)]
            started = time.perf_counter()
            with subprocess.Popen([*command, "--out", str(out)], stdout=subprocess.DEVNULL) as process:
                _, status, resources = os.wait4(process.pid, 0)
            wall = time.perf_counter() - started
            if status != 0:
                sys.exit(f"{' '.join(command)} failed")
            with (out / "summary.csv").open() as file:
                search = float(next(csv.DictReader(file))["time_ms"]) / 1e3
            peak_bytes = resources.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
            return Usage(wall, search, peak_bytes / 1e6, (out / "report.html").stat().st_size / 1e6)


def judge(what: str, figure: str, target: str, met: bool) -> bool:
    print(f"{what:<46} {figure:>10}   target {target:<14} {'met' if met else 'MISSED'}", flush=True)
    return met


def speed(harness: Harness, positions: int, rounds: int) -> list[bool]:
    pairs = [(harness.measure(positions, "100k", 1), harness.measure(positions, "100k", 2)) for _ in range(rounds)]
    gain = statistics.median(one.wall_seconds / two.wall_seconds for one, two in pairs)
    overhead = statistics.median(one.wall_seconds / one.search_seconds - 1 for one, _ in pairs)
    return [
        judge("--jobs 2 against --jobs 1", f"{gain:.2f}x", "1.8x or more", gain >= 1.8),
        judge("time outside the search, at 100k nodes", f"{overhead:.1%}", "under 3%", overhead < 0.03),
    ]


def scale(harness: Harness, positions: int) -> list[bool]:
    small, large = (harness.measure(count, "2k", 2) for count in (positions // 10, positions))
    for count, usage in ((positions // 10, small), (positions, large)):
        sizes = f"{usage.peak_megabytes:.0f} MB of memory, a page of {usage.page_megabytes:.1f} MB"
        print(f"{count:,} positions at 2k nodes: {usage.wall_seconds:.1f} s, {sizes}")
    growth, memory = large.wall_seconds / small.wall_seconds, large.peak_megabytes
    return [
        judge("time for ten times the positions", f"{growth:.1f}x", "10x, +5% noise", growth <= 10.5),
        judge("peak memory, tables included", f"{memory:.0f} MB", "under 300 MB", memory < 300),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default="target/release/plybench")
    parser.add_argument("--engine", default="lmr")
    parser.add_argument("--positions", type=int, default=1000, help="for the speed-up and the overhead")
    parser.add_argument("--rounds", type=int, default=3, help="of those two, of which the median counts")
    parser.add_argument("--scale-to", type=int, default=100_000, help="the larger suite; the smaller is a tenth")
    options = parser.parse_args()
    harness = Harness(options.program, options.engine)
    verdicts = speed(harness, options.positions, options.rounds) + scale(harness, options.scale_to)
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
