"""The board viewer shows what the data files beside its page say."""

import csv
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import chess
import chess.pgn
from inputs import HOSTILE
from playwright.sync_api import Locator, Page, expect

UNKNOWN = "\N{EN DASH}"


def beside(page: Page, name: str) -> Path:
    return Path(url2pathname(urlsplit(page.url).path)).with_name(name)


def read_csv(page: Page, name: str) -> list[dict[str, str]]:
    with beside(page, name).open(newline="") as file:
        return list(csv.DictReader(file))


def listed(page: Page) -> Locator:
    """The link in each row of the list."""
    return page.locator("#viewer-list a")


def expect_board(page: Page, position: str) -> None:
    expect(page.locator("#viewer .board")).to_be_visible()
    expect(page.locator("#viewer .board")).to_have_attribute("aria-label", position)


def close(page: Page) -> None:
    page.keyboard.press("Escape")
    expect(page.locator("#viewer")).to_be_hidden()


def go_back(page: Page) -> None:
    """Within a page. In Firefox, the driver's own way would wait for it to load again."""
    page.evaluate("new Promise(done => { addEventListener('popstate', () => done(), {once: true}); history.back(); })")


def check_opens(page: Page) -> None:
    """The last row of the list, and of each table that leads to it, opens a board."""
    expect(listed(page).first).to_be_visible()
    page.evaluate("document.querySelectorAll('details').forEach(folded => folded.open = true)")
    for table in page.locator("table:has(tr.opens)").all():
        number = table.locator("tr.opens a").last.inner_text()
        table.locator("tr.opens td").last.click()
        expect(page.locator("#viewer-title")).to_have_text(re.compile(f"^(Position|Game) {number}: "))
        page.keyboard.press("End")
        expect(page.locator("#viewer [data-piece]").first).to_be_visible()
        close(page)


def check_lines(page: Page) -> None:
    """Each engine's move, and its score and line at each depth, in SAN as python-chess writes it."""
    searches = [row for row in read_csv(page, "positions.csv") if row["index"] == "2"]
    iterations = [row for row in read_csv(page, "iterations.csv") if row["index"] == "2"]
    root = chess.Board(searches[0]["position"])
    listed(page).nth(1).click()
    expect_board(page, root.fen())
    expect(page.locator("#viewer-facts")).to_contain_text("Ng5 or d3")
    shown = page.locator("#viewer-lines details")
    expect(shown).to_have_count(len(searches))
    for search, details in zip(searches, shown.all(), strict=True):
        played = root.san(chess.Move.from_uci(search["best_move"]))
        sign = "✓" if search["solved"] == "true" else "✗"
        expect(details.locator("summary")).to_contain_text(f"{search['engine']} {sign} {played} ")
        cells = []
        for step in (row for row in iterations if row["engine"] == search["engine"]):
            line = root.variation_san(map(chess.Move.from_uci, step["pv"].split())).replace(". ", ".")
            cells += [step["depth"], step["score"], f"{int(step['nodes']):,}", line]
        if not cells[-1].removeprefix("1.").startswith(played):
            cells += [UNKNOWN, UNKNOWN, UNKNOWN, f"1.{played}"]
        expect(details.locator("td")).to_have_text(cells)
    close(page)


def check_place(page: Page) -> None:
    """The keyboard alone gets everywhere, and the address brings the same board back."""
    roots = [row["position"] for row in read_csv(page, "positions.csv")]
    listed(page).first.focus()
    page.keyboard.press("Enter")
    expect(page.locator("#viewer-title")).to_have_text(f"Position 1: {HOSTILE}")
    page.keyboard.press("ArrowDown")
    expect_board(page, roots[1])
    for key in ["ArrowRight", "ArrowRight", "ArrowLeft"]:
        page.keyboard.press(key)
    board = chess.Board(roots[1])
    board.push_san(page.locator(".move[aria-current]").inner_text().removeprefix("1."))
    expect_board(page, board.fen())
    page.reload()
    expect_board(page, board.fen())
    page.get_by_role("button", name="Copy FEN").click()
    expect(page.locator("#viewer-copy")).to_have_text("Copied")
    close(page)
    page.locator("summary", has_text="score of each search").click()
    page.get_by_label("Filter rows").first.focus()
    page.keyboard.press("Control+V")
    expect(page.get_by_label("Filter rows").first).to_have_value(board.fen())
    go_back(page)
    expect_board(page, board.fen())
    go_back(page)
    expect(page.locator("#viewer")).to_be_hidden()
    page.goto(beside(page, "report.html").as_uri() + "#position=3&engine=99&move=-1&right=x")
    expect_board(page, roots[2])
    close(page)


def check_narrowing(page: Page) -> None:
    """What one engine solves and the other misses, on a list that is too long to be drawn or unpacked at once."""
    searches = read_csv(page, "positions.csv")
    first, second = searches[: len(searches) // 2], searches[len(searches) // 2 :]
    won = [a["index"] for a, b in zip(first, second, strict=True) if (a["solved"], b["solved"]) == ("false", "true")]
    assert len(won) > 1 and len(first) > 200
    page.get_by_role("link", name="B alone solves").click()
    expect(listed(page)).to_have_text(won)
    expect(listed(page).first).to_be_in_viewport()
    page.reload()
    expect(page.get_by_label("Solved by")).to_have_value("2")
    listed(page).first.click()
    expect_board(page, first[int(won[0]) - 1]["position"])
    page.keyboard.press("ArrowDown")
    expect_board(page, first[int(won[1]) - 1]["position"])
    close(page)
    page.get_by_label("Missed by").select_option(index=2)
    expect(listed(page)).to_have_count(0)
    go_back(page)
    expect(page.get_by_label("Missed by")).to_have_value("1")
    page.goto(beside(page, "report.html").as_uri())
    for _ in range(2):
        page.get_by_role("button", name="Show more rows").click()
    listed(page).last.click()
    expect_board(page, first[-1]["position"])
    close(page)


def check_mistakes(page: Page) -> None:
    """Each mistake opens on its own engine's move and loss, and the better line can be stepped through."""
    mistakes = [row for row in read_csv(page, "losses.csv") if row["mistake"] == "true"]
    mistakes.sort(key=lambda row: -float(row["loss_score"]))
    assert mistakes
    page.locator("section", has_text="The worst mistakes").locator("tr.opens td").first.click()
    for mistake in mistakes:
        board = chess.Board(mistake["position"])
        expect_board(page, board.fen(en_passant="fen"))
        own = page.locator("#viewer-lines details[open]").last
        expect(own.locator("summary")).to_contain_text(f"✗ {mistake['move_name']}")
        expect(own).to_contain_text(f"scores this move {mistake['score']}:")
        page.keyboard.press("ArrowRight")
        board.push_uci(mistake["move"])
        expect_board(page, board.fen(en_passant="fen"))
        page.keyboard.press("ArrowDown")
    better = page.locator("#viewer-lines details").first.locator(".move")
    better.first.click()
    page.keyboard.press("End")
    board.pop()
    line = [re.sub(r"^\d+\.+", "", move) for move in better.all_inner_texts()]
    assert len(line) > 1 and line[0] == mistakes[-1]["best_name"], line
    for move in line:
        board.push_san(move)
    page.reload()
    expect_board(page, board.fen(en_passant="fen"))
    expect(page.locator("#viewer-title")).to_be_focused()
    expect(page.get_by_label("Previous row")).to_be_enabled(enabled=len(mistakes) > 1)
    close(page)


def check_chess_games(page: Page) -> None:
    """Each game ends where its record does, and the list narrows to an engine's losses."""
    lost = []
    with beside(page, "games.pgn").open() as file:
        for number, game in enumerate(iter(lambda: chess.pgn.read_game(file), None), 1):
            listed(page).nth(number - 1).click()
            expect_board(page, game.board().fen())
            page.keyboard.press("End")
            page.reload()
            expect_board(page, game.end().board().fen())
            close(page)
            if game.headers["Result"] == ("0-1" if game.headers["White"] == HOSTILE else "1-0"):
                lost.append(str(number))
    assert lost
    page.get_by_label("Lost by").select_option(label=HOSTILE)
    expect(listed(page)).to_have_text(lost)
    go_back(page)


def check_games(file: str, player: str) -> Callable[[Page], None]:
    """For any game: the list has the players of the records, and a move changes the board. `player` finds White."""

    def check(page: Page) -> None:
        whites = re.findall(player, beside(page, file).read_text())
        expect(page.locator("#viewer-list td:nth-child(2)")).to_have_text(whites)
        listed(page).last.click()
        # The game is unpacked after the click, and reading an attribute would not wait for that.
        expect(page.locator("#viewer .board")).to_be_visible()
        start = page.locator("#viewer .board").get_attribute("aria-label") or ""
        page.locator("#viewer-moves .move").nth(1).click()
        expect(page.locator("#viewer .board")).not_to_have_attribute("aria-label", start)
        page.keyboard.press("Home")
        expect_board(page, start)
        close(page)

    return check
