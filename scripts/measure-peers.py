#!/usr/bin/env python3
"""Measures plybench's engines beside Debian's, in one run on one thread: speed, and solutions in 100 ms.

Run it on a quiet machine with a release build. Peers that are not on PATH are left out.
"""

import argparse
import csv
import shutil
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tactics", help="the suite to solve, such as wacnew.epd")
    parser.add_argument("--program", default="target/release/plybench")
    parser.add_argument("--peers", nargs="+", default=PEERS, help="the first is the yardstick for speed")
    args = parser.parse_args()
    peers = [f"uci:{peer}" for peer in args.peers if shutil.which(peer)]
    if not peers:
        sys.exit(f"none of {', '.join(args.peers)} is on PATH; Debian keeps them in /usr/games")
    speeds = summary(args.program, OURS + peers, ["--time", "500ms"])
    solutions = summary(args.program, OURS + peers, [args.tactics, "--time", "100ms"])
    print(f"| Engine | Million nodes a second | Times {peers[0]} | Solved in 100 ms |\n|---|---|---|---|")
    for engine, row in speeds.items():
        speed, solved = float(row["nps"]), solutions[engine]
        ratio = speed / float(speeds[peers[0]]["nps"])
        print(f"| `{engine}` | {speed / 1e6:.2f} | {ratio:.2f} | {solved['solved']} of {solved['solvable']} |")


if __name__ == "__main__":
    main()
