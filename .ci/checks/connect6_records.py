#!/usr/bin/env python3
"""Every public Connect6 record, and a match's own, replays with the stones and the winner that omok finds."""

import csv
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import omok  # type: ignore[import-untyped,import-not-found,unused-ignore]

NOBODY, BLACK, WHITE = 0, 1, 2
Stones = list[tuple[int, int]]  # Each a player and a point.


def plybench(*arguments: str | Path) -> str:
    command = [os.environ["PLYBENCH"], *map(str, arguments), "--game", "connect6"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def points(text: str) -> list[int]:
    found = re.findall(r"([a-s]),?(\d+)", text.lower())
    return [(int(row) - 1) * 19 + ord(column) - ord("a") for column, row in found]


def recorded(path: Path) -> list[Stones]:
    """The stones of each game, read without plybench."""
    games = [re.findall(r";([BW])[\[(](.*?)[\])]", line) for line in path.read_text("latin-1").splitlines()]
    player = {"B": BLACK, "W": WHITE}
    return [[(player[side], point) for side, move in game for point in points(move)] for game in games if game]


def referee(stones: Stones) -> int:
    board = omok.Connect6()
    for player, point in stones:
        if not board.is_done() and (board.get_player() != player or board.move(point) < 0):
            sys.exit(f"omok refuses point {point} in {stones}")
    return int(board.get_winner()) if board.is_done() else NOBODY


def replayed(path: Path) -> list[list[str]]:
    """The turns of each game, as plybench reads them."""
    games: list[list[str]] = []
    for record in map(json.loads, plybench("suite", path, "--json").splitlines()):
        if record["fen"] == "start":
            games.append([])
        games[-1] += record["bm"]
    return games


def winners(games: list[list[str]], scratch: Path) -> list[int]:
    """Who has won each game by plybench's rules: a search of a lost position scores #0."""
    ends = scratch / "ends.txt"
    ends.write_text("".join(" ".join(game) + "\n" for game in games))
    plybench("run", ends, "-e", "dfs", "--nodes", "1", "--out", scratch / "ends")
    with (scratch / "ends" / "positions.csv").open(encoding="utf-8") as file:
        scores = [row["score"] for row in csv.DictReader(file)]
    return [
        [WHITE, BLACK][len(game) % 2] if score == "#0" else NOBODY for game, score in zip(games, scores, strict=True)
    ]


def main() -> None:
    folder = Path(os.environ["SHARED"]) / "games" / "connect6"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        plybench("match", "-e", "dfs", "-e", "net", "--games", "6", "--nodes", "500", "--out", scratch / "match")
        paths = [folder / "little-golem.sgf", *sorted(folder.glob("tournament-*.txt")), scratch / "match" / "games.sgf"]
        theirs = [game for path in paths for game in recorded(path)]
        ours = [game for path in paths for game in replayed(path)]
        found = winners(ours, scratch)
    for stones, turns, winner in zip(theirs, ours, found, strict=True):
        placed = [([BLACK, WHITE][index % 2], point) for index, turn in enumerate(turns) for point in points(turn)]
        # A game that was given up in the middle of a turn loses that one stone.
        is_cut_short = referee(stones) == NOBODY and len(stones) % 2 == 0
        if sorted(placed) != sorted(stones[:-1] if is_cut_short else stones) or winner != referee(stones):
            sys.exit(f"plybench and omok disagree on {' '.join(turns)}")
    print(f"{len(ours)} games agree with omok; {sum(winner != NOBODY for winner in found)} end with six in a line")


if __name__ == "__main__":
    main()
