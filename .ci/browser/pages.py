"""Every kind of page works in Chromium: offline, with no console error, clicks included."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from inputs import GAMES, HOSTILE, NAMED, SUITE
from playwright.sync_api import BrowserContext, Page, expect, sync_playwright
from stepping import check_connect6_replay, check_replay, check_tree, check_why


def check_run(page: Page) -> None:
    """The per-position table sorts by number and filters, and the skipped line is reported."""
    expect(page.locator(".notice")).to_contain_text("1 input line skipped")
    section = page.locator("section", has=page.get_by_role("heading", name="Positions", exact=True))
    section.locator("th", has_text="depth").click()
    column = section.locator("th").all_inner_texts().index("depth") + 1
    depths = [int(text) for text in section.locator(f"td:nth-child({column})").all_inner_texts()]
    assert len(depths) == 24 and depths == sorted(depths) and depths[0] < depths[-1], depths
    section.get_by_label("Filter rows").fill("two knights")
    expect(section.locator("tbody tr:visible")).to_have_count(8)
    assert HOSTILE in page.inner_text("body")


# The command that writes each kind of page, and what to check on it besides what holds for all.
PAGES: list[tuple[str, Callable[[Page], None] | None]] = [
    (
        f"run s.epd -e {NAMED} -e minimax -e alphabeta -e ordered -e tt -e lmr-2005 -e lmr -e modern --nodes 20k",
        check_run,
    ),
    ("tree s.epd -e tt", check_tree),
    ("tree --game connect6 'j10 i9k9' -e alphabeta --depth 3", check_tree),
    (f"why z.epd z.epd -e {NAMED},nmp.verification=false", check_why),
    ("tree --game checkers B:W21,K10,27,28:B1,3,K19,12 -e alphabeta --depth 4", check_tree),
    ("reproduce --first 2 --nodes 20k", None),
    (f"anatomy s.epd -e {NAMED} --depth 4", None),
    (f"compare s.epd -e tt -e {NAMED} --depth 4", None),
    ("sweep s.epd -e nmp --set nmp.reduction=2,3 --set pvs=true,false --depth 4", None),
    ("ablate s.epd -e nmp --off nmp,tt --depth 4", None),
    ("judge g.pgn --nodes 2k --no-cache", None),
    (f"match -e tt -e {NAMED} --games 4 --depth 2", None),
    ("history s.epd --nodes 40k", None),
    ("replay g.pgn --nodes 2k", check_replay),
    ("replay --game connect6 c6.txt --depth 1", check_connect6_replay),
    ("ensemble --position 'j10 i9k9 k10k11' --nodes 1k", None),
    ("reproduce --game connect6 --first 2 --nodes 1k", None),
    ("trend history.jsonl", None),
    ("trend s.epd --git HEAD --build 'sh -e build' --exe engine --depth 4 --games 2 --game-nodes 100", None),
]
PREPARATIONS = [
    f"baseline s.epd -e {NAMED} --depth 4 --file b.json",
    *(f"check --file b.json --history history.jsonl --commit {commit}" for commit in "ab"),
]


def plybench(line: str, folder: Path) -> None:
    done = subprocess.run(
        [os.environ["PLYBENCH"], *shlex.split(line)], cwd=folder, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"


def make_commits(folder: Path) -> None:
    subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
    for spec in ["tt", "lmr"]:
        engine = f'#!/bin/sh\nexec "{os.environ["PLYBENCH"]}" uci -e {spec}\n'
        (folder / "build").write_text(f"echo {shlex.quote(engine)} >engine; chmod +x engine")
        for line in ["add build", f"-c user.name=A -c user.email=a@example.org commit --quiet -m <b>{spec}"]:
            subprocess.run(["git", *line.split()], cwd=folder, check=True)
    os.environ["PLYBENCH_CACHE"] = str(folder / "cache")


def check_any(page: Page) -> None:
    """Everything that can be clicked is, and the page still reads and fits."""
    expect(page.locator("h1")).not_to_be_empty()
    assert page.locator("figure svg, table").count() > 0
    for selector in ["summary", "nav a", ".table th:first-child", "button"]:
        for control in page.locator(selector).all()[:3]:
            if control.is_visible() and control.is_enabled():
                control.click()
    assert not page.evaluate("[...document.links].filter(a => a.hash && !document.querySelector(a.hash)).length")
    leak = re.search(r".*(NaN|undefined|\[object ).*", page.inner_text("body"))
    assert leak is None, leak
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"


def visit(context: BrowserContext, path: Path, check: Callable[[Page], None] | None) -> None:
    page = context.new_page()
    faults: list[str] = []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("request", lambda request: None if request.is_navigation_request() else faults.append(request.url))
    page.goto(path.as_uri())
    if check:
        check(page)
    check_any(page)
    assert not faults, faults
    page.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        (folder / "s.epd").write_text(SUITE)
        (folder / "z.epd").write_text(f'kbK5/pp6/1P6/8/8/8/8/R7 w - - bm Ra6; id "{HOSTILE}";\n')
        (folder / "g.pgn").write_text(GAMES)
        (folder / "c6.txt").write_text("j10 i9k9 k10k11\n")
        make_commits(folder)
        for line in PREPARATIONS:
            plybench(line, folder)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-background-networking"],
            chromium_sandbox=os.geteuid() != 0,
        )
        context = browser.new_context(offline=True, viewport={"width": 1100, "height": 800})
        for number, (line, check) in enumerate(PAGES):
            print(f"plybench {line}", flush=True)
            out = folder / str(number)
            plybench(f"{line} --out {out.name}", folder)
            (path,) = out.glob("*.html")
            visit(context, path, check)
            for graph in out.glob("*.dot"):
                drawn = subprocess.run(["dot", "-Tsvg", graph], capture_output=True, text=True, check=True)
                assert "stroke-dasharray" in drawn.stdout and not drawn.stderr, drawn.stderr
    print(f"{len(PAGES)} pages work")


if __name__ == "__main__":
    main()
