"""Alpha-beta as textbooks give it, with one side maximising and the other minimising.

It takes only the shape of a tree and the scores of its leaves, and works out every window and cut itself.
"""

import math
from dataclasses import dataclass
from typing import Any

Node = dict[str, Any]
# For each open node from the root: its move, alpha and beta.
Step = list[list[str]]
MATE = 1_000_000


@dataclass
class Frame:
    name: str
    alpha: float
    beta: float


def shown(value: float, ply: int) -> str:
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    if abs(value) < MATE / 2:
        return str(int(value))
    plies = MATE - int(abs(value)) - ply
    if plies <= 0:
        return "won" if value > 0 else "lost"
    return f"#{'' if value > 0 else '-'}{(plies + 1) // 2}"


class Textbook:
    """The steps into and out of each node, with values for the side at the root and for each side to move."""

    def __init__(self, nodes: list[Node]) -> None:
        self.nodes = nodes
        self.open: list[Frame] = []
        self.minimax: list[Step] = []
        self.negamax: list[Step] = []
        self.cuts: list[int] = []
        self.search(nodes[0], Frame("root", -math.inf, math.inf))

    def record(self) -> None:
        self.minimax.append([[it.name, shown(it.alpha, ply), shown(it.beta, ply)] for ply, it in enumerate(self.open)])
        self.negamax.append(
            [
                [it.name, shown(-it.beta, ply), shown(-it.alpha, ply)] if ply % 2 else self.minimax[-1][ply]
                for ply, it in enumerate(self.open)
            ]
        )

    def search(self, node: Node, frame: Frame) -> float:
        ply = len(self.open)
        self.open.append(frame)
        self.record()
        assert not node["folded"], "the textbook needs the whole tree"
        values = []
        for child in (self.nodes[at] for at in node["children"]):
            assert frame.alpha < frame.beta, f"{child['name']} is searched after a cutoff"
            values.append(self.search(child, Frame(child["name"], frame.alpha, frame.beta)))
        if node["cut"]:
            assert frame.alpha >= frame.beta, f"moves are cut at {frame}"
            self.cuts.append(len(self.minimax))
        if not values:
            own = ply - MATE if isinstance(node["score"], str) else node["score"]
            values = [-own if ply % 2 else own]
        value = min(values) if ply % 2 else max(values)
        if ply % 2:
            self.open[-2].alpha = max(self.open[-2].alpha, value)
        elif ply > 0:
            self.open[-2].beta = min(self.open[-2].beta, value)
        self.record()
        self.open.pop()
        return value
