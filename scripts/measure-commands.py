#!/usr/bin/env python3
"""Times each command from its start to its exit, on a small and a large input, beside its searches or a peer.

Run it on a quiet Linux machine, after `cargo build --release --bins --example library`. Peers that are not on PATH are
left out: fastchess, ordo, pgn-extract, stockfish and weiss. All of it takes about eight minutes.
"""

import argparse
import json
import os
import random
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 3
GIT = "-e git:HEAD,repo=repo,build=true,exe=engine"

# Each row's command, and what is added for its small and its large case. A row may use the files of those above it.
SEARCHING = {
    "reproduce": ("plybench reproduce --out {out}", "--first 4 --nodes 20k", ""),
    "run": ("plybench run {suite} -e modern -e lmr --nodes 50k --out {out}", "", ""),
    "Bench::run": ("library run {suite} 50000", "", ""),
    "baseline": ("plybench baseline {suite} -e lmr --depth 9 --file {size}.json --out {out}", "", ""),
    "check": ("plybench check --file {size}.json --out {out}", "", ""),
    "check --base": ("plybench check --base modern --out {out}", "-e modern", "-e modern,see=false --budget 20s"),
    "trend": (f"plybench trend {{suite}} --git HEAD~4.. {GIT} --depth 8 --out {{out}}", "", ""),
    "compare": ("plybench compare {suite} -e lmr -e nmp --depth 6 --out {out}", "", ""),
    "sweep": ("plybench sweep {suite} -e modern -s rfp.margin=50,100 --depth 8 --out {out}", "", ""),
    "ablate": ("plybench ablate {suite} -e nmp --depth 4 --out {out}", "", ""),
    "judge": ("plybench judge {games} --no-cache --out {out}", "--games 1 --moves 1-10", ""),
    "anatomy": ("plybench anatomy {suite} -e lmr --nodes 50k --out {out}", "", ""),
    "why": ("plybench why {suite} --depth 6 --out {out}", "--index 1", "--first 200"),
    "tree": ("plybench tree {suite} --out {out}", "--depth 4", "--depth 16"),
    "match": ("plybench match -e modern -e lmr --nodes 1k --out {out}", "--games 20", "--games 2000"),
    "duel": ("library match", "20 1000 {out}", "2000 1000 {out}"),
    "tune": ("plybench tune -e modern -s rfp.margin --nodes 1k --match-games 0 --out {out}", "--games 20", "--games 2000"),
    "history": ("plybench history {suite} --out {out}", "-m kaissa", "--first 32"),
    "replay": ("plybench replay {games} --out {out}", "--games 1 --moves 1-10", ""),
    "ensemble": ("plybench ensemble --out {out}", "--first 1", ""),
    "report": ("plybench report match-{size}", "", ""),
    "merge": ("plybench merge run-{size} --out {out}", "", ""),
    "suite": ("plybench suite {suite}", "", ""),
    "Suite::parse": ("library suite {suite}", "", ""),
}  # fmt: skip
# The journals of the others lack the times of some searches.
FULLY_JOURNALED = {"run", "baseline", "check", "compare", "sweep", "ablate", "match", "duel", "history", "replay"}


@dataclass(frozen=True)
class Usage:
    wall: float
    own_cpu: float
    all_cpu: float


def timed(command: str) -> Usage:
    """`own_cpu` leaves out the programs that the command starts. Only an unreaped process still tells the two apart."""
    with tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        words, nothing = shlex.split(command), subprocess.DEVNULL
        with subprocess.Popen(words, stdin=nothing, stdout=nothing, stderr=errors) as process:
            os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
            wall = time.perf_counter() - started
            fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
        errors.seek(0)
        # The status of a check or a test may be its verdict.
        if process.returncode not in ((0, 1) if words[0] == "plybench" else (0,)):
            sys.exit(f"{command} failed:\n{errors.read()}")
    seconds = [int(ticks) / os.sysconf("SC_CLK_TCK") for ticks in fields[11:15]]
    return Usage(wall, sum(seconds[:2]), sum(seconds))


def search_times(value: object) -> Iterator[float]:
    """In milliseconds. A search's iterations repeat its time, and a game gives the sum and the number of its moves'."""
    if isinstance(value, dict) and (spent := value.get("time_ms")) is not None:
        yield spent[0] if isinstance(spent, list) else spent
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from search_times(part)


def figure(seconds: float) -> str:
    return f"{seconds:.{3 if seconds < 0.1 else 2 if seconds < 10 else 1}f}"


def make_repository() -> None:
    """Five commits of an engine that needs no build."""
    git = ["git", "-C", "repo", "-c", "user.name=plybench", "-c", "user.email=plybench@example.org"]
    subprocess.run(["git", "init", "--quiet", "repo"], check=True)
    for commit in range(5):
        Path("repo/engine").write_text(f"#!/bin/sh\n# {commit}\nexec plybench uci -e lmr\n")
        Path("repo/engine").chmod(0o755)
        subprocess.run([*git, "add", "engine"], check=True)
        subprocess.run([*git, "commit", "--quiet", f"--message={commit}"], check=True)


def beside_searches(files: dict[str, str], wanted: list[str]) -> None:
    make_repository()
    print("| Command | Small | Its searches | Large | Its searches | Cores busy |\n|---|--:|--:|--:|--:|--:|")
    for name, (command, *additions) in SEARCHING.items():
        if wanted and name not in wanted:
            continue
        cells = []
        for size, addition in zip(("small", "large"), additions, strict=True):
            out = Path(f"{name.replace(' ', '')}-{size}")
            usage = timed(f"{command} {addition}".format(suite=files[size], games=files["games"], size=size, out=out))
            lines = (line for journal in out.rglob("journal.jsonl") for line in journal.read_text().splitlines())
            searched = sum(search_times([json.loads(line) for line in lines])) / 1e3 / len(os.sched_getaffinity(0))
            cells += [figure(usage.wall), figure(searched) if name in FULLY_JOURNALED else ""]
        busy = f"{usage.all_cpu / usage.wall:.2f}" if usage.wall > 1 else ""
        print(f"| `{name}` | {' | '.join(cells)} | {busy} |", flush=True)


def side_by_side(work: str, ours: str, theirs: str, measures: tuple[str, ...] = ("wall",)) -> None:
    peer = theirs.split()[0]
    if not shutil.which(peer):
        return
    rounds = [(timed(ours.format(out=tempfile.mkdtemp(dir="."))), timed(theirs)) for _ in range(ROUNDS)]
    for measure in measures:
        own, other = (statistics.median(getattr(pair[side], measure) for pair in rounds) for side in (0, 1))
        what = f"{work}, own CPU time" if measure == "own_cpu" else work
        print(f"| {what} | {peer} | {figure(own)} | {figure(other)} | {own / other:.2f} |", flush=True)


def beside_fastchess(book: str) -> None:
    listing = subprocess.check_output(shlex.split(f"plybench suite {book} --json"), stderr=subprocess.DEVNULL)
    Path("book.epd").write_text("".join(json.loads(line)["fen"] + "\n" for line in listing.splitlines()))
    for name in ("stockfish", "weiss"):
        for games in (20, 2000) if (engine := shutil.which(name)) else ():
            ours = f"plybench match -e uci:{engine},Hash=2,name=a -e uci:{engine},Hash=2,name=b --depth 1 --jobs 2"
            ours += f" --games {games} --no-adjudication --openings book.epd --order file --out {{out}}"
            theirs = f"fastchess -engine cmd={engine} name=a -engine cmd={engine} name=b -each depth=1 option.Hash=2"
            theirs += f" -concurrency 2 -rounds {games // 2} -repeat -openings file=book.epd format=epd"
            theirs += " -pgnout file=fastchess.pgn nodes=true"
            side_by_side(f"`match`: {games:,} games of {name} at depth 1", ours, theirs, ("wall", "own_cpu"))


def beside_readers(games: str) -> None:
    timed("plybench match -e lmr -e nmp --depth 2 --games 10000 --out played")
    Path("long.pgn").write_text(Path("played/games.pgn").read_text() * 3)
    chance = random.Random(1)
    with Path("results.pgn").open("w") as file:
        for _ in range(1_000_000):
            (white, black), result = chance.sample(range(20), 2), chance.choice(["1-0", "1/2-1/2", "0-1"])
            file.write(f'[White "P{white}"]\n[Black "P{black}"]\n[Result "{result}"]\n\n{result}\n\n')
    for work, pgn in (("a few games", games), ("30,000 games", "long.pgn")):
        side_by_side(f"`suite --sample 100`: {work}", f"plybench suite {pgn} --sample 100", f"pgn-extract -r -s {pgn}")
        side_by_side(f"`sprt`: {work}", f"plybench sprt {pgn}", f"ordo -q -G -p {pgn}")
    for work, pgn in (("a few games", games), ("30,000 games", "long.pgn"), ("a million results", "results.pgn")):
        side_by_side(f"`report`: {work}", f"plybench report {pgn} --out {{out}}", f"ordo -q -G -p {pgn}")


def beside_peers(files: dict[str, str]) -> None:
    print("\n| Work | Peer | plybench | The peer | Ratio |\n|---|---|--:|--:|--:|")
    beside_fastchess(files["large"])
    beside_readers(files["games"])
    for depth, measures in ((4, ("wall",)), (7, ("wall", "own_cpu"))):
        ours, theirs = f"plybench perft --depth {depth}", f"stockfish go perft {depth}"
        side_by_side(f"`perft`: depths 1 to {depth}, against {depth} alone", ours, theirs, measures)
    side_by_side("`uci`: starting and ending", "plybench uci", "stockfish")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("small", type=Path, help="a suite of some 30 positions, such as bt2450.epd")
    parser.add_argument("large", type=Path, help="a suite of some 1,500, such as sts-v3.epd")
    parser.add_argument("games", type=Path, help="a PGN of a few games between two players")
    parser.add_argument("--build", type=Path, default=ROOT / "target/release")
    parser.add_argument(
        "--only",
        nargs="+",
        default=[],
        choices=[*SEARCHING, "peers"],
        metavar="ROW",
        help="or `peers`; check, merge and report need baseline, run and match",
    )
    args = parser.parse_args()
    files = {name: shlex.quote(str(getattr(args, name).resolve())) for name in ("small", "large", "games")}
    os.environ["PATH"] = f"{args.build.resolve()}:{args.build.resolve() / 'examples'}:{os.environ['PATH']}:/usr/games"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["PLYBENCH_CACHE"] = folder
        beside_searches(files, args.only)
        if not args.only or "peers" in args.only:
            beside_peers(files)


if __name__ == "__main__":
    main()
