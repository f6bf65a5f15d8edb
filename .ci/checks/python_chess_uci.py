#!/usr/bin/env python3
"""python-chess drives our engine, repeats our measurement of another, and referees our games."""

import csv
import os
import subprocess
import tempfile
from pathlib import Path

import chess
import chess.engine
import chess.pgn
from chess.engine import Limit, SimpleEngine

PLYBENCH = os.path.abspath(os.environ["PLYBENCH"])
SUITE = Path(os.environ["SHARED"], "suites", "bratko-kopec.epd")
PATIENCE = 120


def plybench(*arguments: object) -> None:
    subprocess.run([PLYBENCH, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def drive_our_engine() -> None:
    with SimpleEngine.popen_uci([PLYBENCH, "uci"], timeout=PATIENCE) as engine:
        engine.configure({"Hash": 4, "Threads": 1, "nmp.reduction": 2, "rfp": False})
        mate = engine.analyse(chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1"), Limit(mate=1))
        assert mate["score"].white().mate() == 1 and mate["pv"][0].uci() == "a1a8", mate

        with engine.analysis(chess.Board()) as endless:
            next(info for info in endless if info.get("depth") == 6)
            endless.stop()
            assert endless.wait().move in list(chess.Board().legal_moves)

        for chess960 in (False, True):
            board = chess.Board("4k3/8/8/8/8/8/8/4K2R w K - 0 1", chess960=chess960)
            castle = board.parse_san("O-O")
            assert engine.play(board, Limit(depth=2), root_moves=[castle]).move == castle

        clock = Limit(white_clock=0.1, black_clock=0.1, white_inc=0.002, black_inc=0.002)
        for board, limit in ((chess.Board(), clock), (chess.Board.from_chess960_pos(7), Limit(nodes=500))):
            while not board.is_game_over(claim_draw=True):
                move = engine.play(board, limit, game=limit, ponder=limit is clock).move
                assert move is not None and board.is_legal(move), board.fen()
                board.push(move)


def repeat_a_measurement(folder: Path) -> None:
    plybench("run", SUITE, "--first", 4, "-e", "uci:stockfish", "--depth", 9, "--out", folder)
    with (folder / "iterations.csv").open() as file:
        ours = [(int(row["depth"]), int(row["nodes"]), row["best_move"]) for row in csv.DictReader(file)]
    theirs = []
    with SimpleEngine.popen_uci("stockfish", timeout=PATIENCE) as engine:
        for line in SUITE.read_text().splitlines()[:4]:
            with engine.analysis(chess.Board(" ".join(line.split()[:4])), Limit(depth=9), game=line) as search:
                theirs += [(info["depth"], info["nodes"], info["pv"][0].uci()) for info in search if "pv" in info]
    assert len(ours) == 4 * 9 and ours == theirs, (ours, theirs)


def referee_a_match(folder: Path) -> None:
    games = 20
    plybench("match", "-e", "lmr", "-e", "tt", "--nodes", 300, "--games", games, "--no-adjudication", "--out", folder)
    with (folder / "games.pgn").open() as file:
        for _ in range(games):
            game = chess.pgn.read_game(file)
            assert game is not None and not game.errors
            board = game.board()
            for move in game.mainline_moves():
                assert result(board) is None, f"played on after the end:\n{game}"
                board.push(move)
            assert game.headers["Result"] == result(board), game
        assert chess.pgn.read_game(file) is None


def result(board: chess.Board) -> str | None:
    if board.is_game_over():
        return board.result()
    return "1/2-1/2" if board.is_repetition(3) or board.is_fifty_moves() else None


if __name__ == "__main__":
    drive_our_engine()
    with tempfile.TemporaryDirectory() as scratch:
        repeat_a_measurement(Path(scratch, "run"))
        referee_a_match(Path(scratch, "match"))
