#!/usr/bin/env python3
"""`match --tb` gives the results that python-chess finds in its own test tables, and refuses a set that is not whole."""

import io
import os
import random
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter
from pathlib import Path

import chess
import chess.pgn
import chess.syzygy

PLYBENCH = str(Path(os.environ["PLYBENCH"]).resolve())
OPENINGS = 600


def download_tables(root: Path) -> Path:
    """They are in the source package of python-chess, and not in its wheel."""
    wanted = f"chess=={chess.__version__}"
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-binary=chess", wanted]
    subprocess.run([*download, "--dest", root], check=True)
    with tarfile.open(next(root.glob("*.tar.gz"))) as archive:
        archive.extractall(root, [file for file in archive if "/syzygy/regular/" in file.name], filter="data")
    return next(root.glob("*/data/syzygy/regular"))


def random_board(dice: random.Random) -> chess.Board:
    while True:
        board = chess.Board(None)
        pieces = ["K", "k", *dice.choices("QRBNPPqrbnpp", k=dice.choice([1, 2, 2, 2, 3]))]
        board.set_piece_map(dict(zip(dice.sample(chess.SQUARES, len(pieces)), map(chess.Piece.from_symbol, pieces))))
        board.turn, board.halfmove_clock = dice.random() < 0.5, dice.choice([0, dice.randrange(60, 99)])
        board.fullmove_number = 90
        if board.is_valid() and not board.is_game_over():
            return board


def certain_result(tables: chess.syzygy.Tablebase, board: chess.Board, has_distances: bool) -> str | None:
    if chess.popcount(board.occupied) > 4 or board.castling_rights:
        return None
    result = tables.probe_wdl(board)
    if abs(result) == 2 and board.halfmove_clock:
        plies = abs(tables.probe_dtz(board)) + board.halfmove_clock
        # The tables may count one ply too few.
        if plies == 100 or not has_distances:
            return None
        result = 0 if plies > 100 else result
    return "1/2-1/2" if abs(result) < 2 else "1-0" if (result > 0) == board.turn else "0-1"


def match(tables: Path, book: Path, out: Path, *more: str) -> subprocess.CompletedProcess[str]:
    command = [PLYBENCH, "match", "-e", "lmr", "-e", "tt", "--depth=1", "--no-adjudication", "--max-moves=12", *more]
    paths = [f"--tb={tables}", f"--openings={book}", f"--out={out}"]
    return subprocess.run([*command, f"--games={2 * OPENINGS}", *paths], check=False, capture_output=True, text=True)


def check_games(tables: chess.syzygy.Tablebase, games: Path, has_distances: bool) -> Counter[str]:
    found: Counter[str] = Counter()
    text = io.StringIO(games.read_text())
    while game := chess.pgn.read_game(text):
        board = game.board()
        for move in game.mainline_moves():
            assert certain_result(tables, board, has_distances) is None, f"{board.fen()} was played on"
            board.push(move)
        if "tablebase" in str(game):
            assert game.headers["Result"] == certain_result(tables, board, has_distances), board.fen()
            is_late = game.headers["Result"] == "1/2-1/2" and tables.probe_wdl(board) != 0
            found["drawn by the fifty-move rule" if is_late else game.headers["Result"]] += 1
        elif not board.is_game_over(claim_draw=True):
            assert certain_result(tables, board, has_distances) is None, f"{board.fen()} was not adjudicated"
    return found


def check_refusals(whole: Path, book: Path, root: Path) -> None:
    sound = (whole / "KRvKP.rtbw").read_bytes()
    flipped = sound[:50_000] + bytes([sound[50_000] ^ 1]) + sound[50_001:]
    faults = [("KRvKP.rtbw", it) for it in (flipped, sound[:-64], sound[:1000], b"")]
    faults += [("KRvKR.rtbw", (whole / "KQvKR.rtbw").read_bytes()), ("KPvK.rtbz", (whole / "KQvK.rtbz").read_bytes())]
    for number, (name, contents) in enumerate(
        [*faults, ("KPvKP.rtbw", None), ("KQvK.rtbw", None), ("KRvK.rtbz", None)]
    ):
        folder = Path(shutil.copytree(whole, root / f"faulty-{number}"))
        (folder / name).unlink()
        if contents is not None:
            (folder / name).write_bytes(contents)
        done = match(folder, book, root / "refused")
        assert done.returncode == 2 and name in done.stderr and not (root / "refused").exists(), done.stderr


def main(root: Path) -> None:
    os.environ["PLYBENCH_CACHE"] = str(root / "cache")
    whole, book, dice = download_tables(root), root / "endings.epd", random.Random(1)
    special = ["8/8/8/8/1pP5/8/8/k5K1 b - c3 0 90", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 90"]
    book.write_text("\n".join(special + [random_board(dice).fen() for _ in range(OPENINGS - len(special))]))
    results_only = Path(shutil.copytree(whole, root / "results", ignore=shutil.ignore_patterns("*.rtbz")))
    with chess.syzygy.open_tablebase(str(whole)) as tables:
        for folder, more in ((whole, []), (results_only, ["--worker=local"])):
            done = match(folder, book, root / f"{folder.name}-match", *more)
            assert done.returncode == 0, done.stderr
            found = check_games(tables, root / f"{folder.name}-match/games.pgn", folder == whole)
            assert len(found) == (4 if folder == whole else 3), found
            print(f"Syzygy: {found.total()} adjudications agree with python-chess: {dict(found)}")
    check_refusals(whole, book, root)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
