#!/usr/bin/env python3
"""Measures how much of a cluster's time goes to games that count, with engines that only sleep in place of its cores.

The time runs from the command's start to its exit. It needs bash, and exits with 1 if a share is under 90%.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# A game is eight moves of the knights. An opening's move number decides how long they take and who claims to be winning.
ENGINE = r"""#!/usr/bin/env bash
moves=(g1f3 g8f6 f3g1 f6g8)
while read -r -a words; do
    case ${words[0]} in
    uci) echo "option name X type spin default 50 min 0 max 100"; echo uciok ;;
    isready) echo readyok ;;
    position) position=("${words[@]}") ;;
    go)
        [[ ${position[2]} == rnbqkbnr/* ]] || { echo "bestmove none"; continue; }
        number=${position[7]} ply=$((${#position[@]} > 8 ? ${#position[@]} - 9 : 0))
        luck=$(((number * 7919 + $1 * 331) % 1009 * (number % 997 + 3) % 1000))
        printf -v seconds 0.%03d $((MILLISECONDS * (500 + luck) / 1000))
        read -r -t "$seconds" _
        lead=$((ply < 6 ? 0 : number * 37 % 1000 < 150 ? 900 : number * 37 % 1000 >= 853 ? -900 : 0))
        echo "info depth 1 score cp $(($1 == 1 ? lead : -lead)) nodes 1000"$'\n'"bestmove ${moves[ply % 4]}"
        ;;
    quit) exit ;;
    esac
done
"""
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0"
MOVES_A_GAME = 8


def timed(command: list[str], folder: Path) -> float:
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, check=False, capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(done.stderr)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default="target/release/plybench")
    parser.add_argument("--workers", type=int, default=50)
    parser.add_argument("--cores", type=int, default=10, help="of each worker")
    parser.add_argument("--games", type=int, default=60_000, help="of the tuning, and the most of the test")
    parser.add_argument("--move", type=int, default=500, help="milliseconds; a game's moves take 0.5 to 1.5 times this")
    args = parser.parse_args()
    shared = [
        "--openings=book.epd",
        "--nodes=1000",
        f"--games={args.games}",
        f"--jobs={args.cores}",
        "--resign-moves=1",
    ]
    shared += ["--worker=local"] * args.workers
    test = ["match", "-e", "uci:./engine,args=1", "-e", "uci:./engine,args=2", "--sprt", "--elo0=0", "--elo1=4"]
    tuning = ["tune", "-e", "uci:./engine,args=1", "--params=params.txt", "--match-games=0"]
    shares = []
    with tempfile.TemporaryDirectory() as name:
        folder, program = Path(name), str(Path(args.program).resolve())
        (folder / "engine").write_text(ENGINE.replace("MILLISECONDS", str(args.move)))
        (folder / "engine").chmod(0o755)
        (folder / "book.epd").write_text("".join(f"{START} {number + 1}\n" for number in range(args.games)))
        (folder / "params.txt").write_text("X, int, 50, 0, 100, 5, 0.002\n")
        for command in (test, tuning):
            wall = timed([program, *command, *shared, f"--out={command[0]}"], folder)
            games = json.loads((folder / command[0] / f"{command[0]}.json").read_text())["games"]
            shares.append(games * MOVES_A_GAME * args.move / 1000 / (wall * args.workers * args.cores))
            print(f"{command[0]}: {games:,} games that count in {wall:.0f} s, {shares[-1]:.1%} of the time", flush=True)
    sys.exit(0 if min(shares) >= 0.9 else 1)


if __name__ == "__main__":
    main()
