"""The files and names that the pages are made from."""

import shlex

# If this were ever read as markup, the missing picture would be requested and the script would log an error.
HOSTILE = "</script><img src=x onerror=console.error(1)>"
SUITE = f"""\
r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/2N1PN2/PP2BPPP/R1BQ1RK1 w - - bm cxd5; id "{HOSTILE}";
r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - bm Ng5 d3; id "two knights";
6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8; id "back rank";
8/8/8/8/8/8/8/8 w - - id "no kings";
"""
GAMES = f"""\
[White "{HOSTILE}"]
1. f3 e5 2. g4 Qh4# 0-1

[White "Second"]
1. d4 d5 *
"""
NAMED = shlex.quote(f"nmp,name={HOSTILE}")
