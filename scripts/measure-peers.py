#!/usr/bin/env python3
"""Measures plybench's engines beside Debian's, in one run on one thread: speed, and solutions in 100 ms.

Run it on a quiet machine with a release build. Peers that are not on PATH are left out.
"""

import argparse
import csv
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

OURS = ["lmr", "modern"]
PEERS = ["glaurung", "toga2", "ethereal-chess", "stockfish"]


def summary(program: str, engines: list[str], options: list[str]) -> dict[str, dict[str, str]]:
    """The rows of one run's summary.csv, by engine. The engines take turns on each position."""
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "run", *options, "--jobs", "1", "--out", folder]
        subprocess.run([*command, *(f"--engine={engine}" for engine in engines)], check=True, stdout=subprocess.DEVNULL)
        with Path(folder, "summary.csv").open(newline="") as file:
            return {row["engine"]: row for row in csv.DictReader(file)}


def spread(values: list[float], decimals: int) -> str:
    """The median of the rounds, with their range if they differ."""
    middle, low, high = (f"{pick(values):.{decimals}f}" for pick in (statistics.median_low, min, max))
    return middle if low == high else f"{middle} ({low} to {high})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tactics", help="the suite to solve, such as wacnew.epd")
    parser.add_argument("--program", default="target/release/plybench")
    parser.add_argument("--peers", nargs="+", default=PEERS, help="the first is the yardstick for speed")
    parser.add_argument("--rounds", type=int, default=3, help="of each measurement, of which the median counts")
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    peers = [f"uci:{peer}" for peer in args.peers if shutil.which(peer)]
    if not peers:
        sys.exit(f"none of {', '.join(args.peers)} is on PATH; Debian keeps them in /usr/games")
    engines = OURS + peers
    speeds = [summary(args.program, engines, ["--time", "500ms"]) for _ in range(args.rounds)]
    solutions = [summary(args.program, engines, [args.tactics, "--time", "100ms"]) for _ in range(args.rounds)]
    solvable = solutions[0][OURS[0]]["solvable"]
    print(f"| Engine | Million nodes a second | Times {peers[0]} | Solved of {solvable} |\n|---|---|---|---|")
    for engine in speeds[0]:
        speed = spread([float(rows[engine]["nps"]) / 1e6 for rows in speeds], 2)
        ratio = spread([float(rows[engine]["nps"]) / float(rows[peers[0]]["nps"]) for rows in speeds], 2)
        solved = spread([float(rows[engine]["solved"]) for rows in solutions], 0)
        print(f"| `{engine}` | {speed} | {ratio} | {solved} |")


if __name__ == "__main__":
    main()
