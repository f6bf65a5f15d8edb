"""The pages that step through a search or a game."""

import json
import re

import chess
from inputs import HOSTILE
from playwright.sync_api import Locator, Page, ViewportSize, expect
from textbook import Node, Step, Textbook
from viewer import go_back

LAPTOP = ViewportSize(width=1280, height=800)
PHONE = ViewportSize(width=390, height=750)
# Presses Step to the end, and reads the table of open nodes each time. A hidden page needs no layout.
EVERY_STEP = """() => {
    const [forward, open] = ['forward', 'open'].map(part => document.getElementById(`tree-${part}`));
    const read = () => [...open.rows].map(row => [0, 2, 3].map(cell => row.cells[cell].lastChild.textContent));
    const steps = [read()];
    document.body.hidden = true;
    while (!forward.disabled) {
        forward.click();
        steps.push(read());
    }
    document.body.hidden = false;
    return JSON.stringify(steps);
}"""
# Whether the explanation is whole at each of the first steps.
STORY_IS_WHOLE = """() => [...Array(40)].every(() => {
    document.getElementById('tree-forward').click();
    const story = document.getElementById('tree-story');
    return story.lastChild.getBoundingClientRect().bottom <= story.getBoundingClientRect().bottom;
})"""
CLIPPED = "cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth).length"


def nodes_of(page: Page) -> list[Node]:
    nodes: list[Node] = json.loads(page.locator("#tree").text_content() or "")["nodes"]
    return nodes


def expect_position(page: Page, position: str | re.Pattern[str]) -> None:
    expect(page.locator(".board")).to_have_attribute("aria-label", position)


def visit(page: Page, place: str = "") -> None:
    """Loads the page afresh, as a copied link does."""
    address = page.url.split("#")[0]
    page.goto("about:blank")
    page.goto(f"{address}#{place}" if place else address)


def check_return(page: Page) -> None:
    """Reloading, and leaving and coming Back, give the same board, list choices and words."""

    def state() -> list[object]:
        lists = page.locator(".stepping select").evaluate_all("lists => lists.map(list => list.value)")
        return [page.locator(".board").get_attribute("aria-label"), lists, page.inner_text(".stepping .stage")]

    before = state()
    page.reload()
    assert state() == before
    page.goto("about:blank")
    page.go_back()
    assert state() == before


def expect_stage(page: Page) -> None:
    for part in [".bar", ".board"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def check_first_screen(page: Page) -> None:
    """On a laptop, the buttons and the board need no scrolling."""
    page.set_viewport_size(LAPTOP)
    expect_stage(page)


def check_tap(page: Page, last_choice: Locator) -> None:
    """On a phone, the board that a tap changes is on screen, and no cell is cut off."""
    page.set_viewport_size(PHONE)
    visit(page)
    before = page.locator(".board").get_attribute("aria-label") or ""
    last_choice.evaluate("choice => choice.scrollIntoView({block: 'end'})")
    last_choice.click()
    expect(page.locator(".board")).not_to_have_attribute("aria-label", before)
    expect_stage(page)
    assert page.locator(".stepping td").evaluate_all(CLIPPED) == 0
    page.set_viewport_size(LAPTOP)


def check_textbook(page: Page) -> None:
    """At every step of plain alpha-beta, each open node has the textbook's window, and the cuts are the textbook's."""
    nodes = nodes_of(page)
    truth = Textbook(nodes)
    board = nodes[0]["position"].split()[0] if "/" in nodes[0]["position"] else nodes[0]["position"]
    men = re.findall(r"\d+" if ":" in board else "[A-Za-z]", board)
    expect(page.locator(".board [data-piece]")).to_have_count(len(men))
    for option, wanted in enumerate([truth.negamax, truth.minimax]):
        page.keyboard.press("Home")
        page.get_by_label("Scores for").select_option(index=option)
        steps: list[Step] = json.loads(page.evaluate(EVERY_STEP))
        for number, (step, expected) in enumerate(zip(steps, wanted, strict=True), 1):
            assert step == expected, (number, step, expected)
    visit(page)
    assert len(truth.cuts) > 1
    for key, cut in [("c", 0), ("c", 1), ("Shift+C", 0)]:
        page.keyboard.press(key)
        expect(page.locator("#tree-count")).to_have_text(f"Step {truth.cuts[cut] + 1:,} of {len(truth.minimax):,}")
        expect(page.locator("#tree-story")).to_contain_text("cut by alpha-beta")


def check_mate(page: Page) -> None:
    """The line of a mate in two counts down to the mated board."""
    check_textbook(page)
    line = [at for at, node in enumerate(nodes_of(page)) if node["principal"]]
    visit(page, f"node={line[-1]}&at=end")
    expect(page.locator(".principal > .row .score")).to_have_text(["#2", "#-1", "#1", "checkmate"])
    expect(page.locator("#tree-story")).to_contain_text("Black has lost: checkmate.")
    mated = [at for at, node in enumerate(nodes_of(page)) if chess.Board(node["position"]).is_checkmate()]
    assert len(mated) > 1 and all(nodes_of(page)[at]["outcome"] == "checkmate" for at in mated)
    page.get_by_label("Scores for").select_option("black")
    expect(page.locator(".principal > .row .score")).to_have_text(["#-2", "#-1", "#-1", "checkmate"])


def check_tree(page: Page) -> None:
    """The keys, the rows, their triangles and the jumps all lead to places that the address keeps."""
    nodes, story = nodes_of(page), page.locator("#tree-story")
    check_first_screen(page)
    first = nodes[0]["children"][0]
    page.keyboard.press("ArrowDown")
    expect_position(page, nodes[first]["position"])
    expect(page.locator(f"[data-node='{first}'] > .row")).to_have_css("outline-style", "solid")

    child = next(at for at in nodes[0]["children"] if nodes[at]["ending"] == "cutoff" and nodes[at]["children"])
    node, item = nodes[child], page.locator(f"[data-node='{child}']")
    item.locator("> .row .name").click()
    expect(item.locator("> ul > [role=treeitem]")).to_have_count(len(node["children"]))
    expect(story).to_contain_text(node["reason"])
    expect(page.locator("#tree-details")).to_contain_text(f"to {node['beta']}")
    page.keyboard.press("ArrowDown")
    expect_position(page, nodes[node["children"][0]]["position"])
    item.locator("> .row .twist").click()
    expect(item.locator("> ul")).to_be_hidden()
    expect_position(page, node["position"])

    page.keyboard.press("Home")
    page.get_by_role("button", name="Next reduction").click()
    reduced = next(node for node in nodes if node["via"] == "move" and node["reduction"])
    expect(story).to_contain_text(f"It is move {reduced['number']} in the order, and moves that late are seldom best")
    page.get_by_label("Stop at cuts by").select_option("null move")
    page.get_by_role("button", name="Next cut").click()
    expect(story).to_contain_text("cut by null move")
    check_return(page)
    go_back(page)
    expect_position(page, reduced["position"])
    visit(page, "node=-1&at=x&scores=y")
    expect(story).to_contain_text("The search starts")
    for width in [1200, 900, 700, 390]:
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(STORY_IS_WHOLE), width
    check_tap(page, page.locator("#tree-outline .name").last)


def check_replay(page: Page) -> None:
    """The buttons, the keys, the move list, the graph and the list of games all move the board."""
    caption, rows = page.locator("#replay-caption"), page.locator("#replay-choices tr")
    check_first_screen(page)
    expect(caption).to_have_text(f"{HOSTILE} played 1.f3")
    expect(page.locator("#replay-first")).to_have_text("No machine chooses this move.")
    expect(rows.filter(has_text="Belle, Deep Thought and Deep Blue")).to_have_count(1)
    expect(page.locator("#replay-moves button").first).to_have_text(f"1.f3 ≠{rows.count()}")
    colours = page.locator(".replay-dot").evaluate_all("dots => dots.map(dot => dot.style.background)")
    red, _, blue = map(int, re.findall(r"\d+", colours[0]))
    assert len(set(colours)) == len(colours) and red - blue > 100, f"the played move's colour is not its own: {colours}"
    page.keyboard.press("ArrowRight")
    expect_position(page, re.compile("/5P2/PPPPP1PP/RNBQKBNR b"))
    page.get_by_label("Next move").click()
    expect(caption).to_contain_text("2.g4")
    page.get_by_role("button", name="2...Qh4#", exact=True).click()
    expect(page.locator("#replay-first")).to_have_text("First found by Kaissa, 1976.")
    expect(page.locator("#replay-choices .replay-agrees", has_text="#-1")).to_have_count(rows.count())
    expect(page.get_by_role("button", name="Next disputed")).to_be_disabled()
    page.get_by_label("End of the game").click()
    expect(page.get_by_label("Next move")).to_be_disabled()
    page.locator("#replay-graph").click()
    expect(caption).to_contain_text("2.g4")
    page.get_by_label("Game", exact=True).select_option(index=1)
    expect(caption).to_have_text("Second played 1.d4")
    page.get_by_label("Game", exact=True).focus()
    for key, shown in [("End", "The final position"), ("Home", "Second played 1.d4"), ("ArrowRight", "1...d5")]:
        page.keyboard.press(key)
        expect(caption).to_contain_text(shown)
        expect(page.get_by_label("Game", exact=True)).to_have_value("2")
    check_return(page)
    expect(caption).to_contain_text("1...d5")
    go_back(page)
    expect(caption).to_contain_text("2.g4")
    expect(page.get_by_label("Game", exact=True)).to_have_value("1")
    page.locator("summary", has_text="Every move").click()
    page.get_by_role("link", name="1...d5").click()
    expect(caption).to_be_in_viewport()
    page.get_by_role("link", name="Data files").click()
    page.reload()
    expect(caption).to_contain_text("1...d5")
    check_tap(page, page.locator("#replay-moves button").last)


def check_connect6_replay(page: Page) -> None:
    page.get_by_label("End of the game").click()
    expect(page.locator(".board [data-piece]")).to_have_count(5)


def check_why(page: Page) -> None:
    """The board opens where the engine left the line, and the keys and the moves step through it."""
    expect(page.locator("#why-moves .point")).to_have_text("1.Ra6")
    expect_position(page, re.compile("^kbK5/pp6/RP6/"))
    expect(page.locator("#why-node")).to_contain_text("null move cut the node")
    expect(page.locator("#why-legend")).to_contain_text("used null move after the move framed in orange")
    page.get_by_label("Position", exact=True).select_option(index=1)
    page.locator("#why-moves .point").click()
    page.keyboard.press("ArrowLeft")
    expect_position(page, re.compile("/R7 w"))
    expect(page.locator("#why-moves button").first).to_have_css("outline-style", "solid")
    check_return(page)
    page.locator("#why-moves .unseen").last.click()
    expect(page.locator("#why-node")).not_to_contain_text("Window")
    page.locator("td a[href='#line=1']").click()
    expect(page.get_by_label("Position", exact=True)).to_have_value("1")
    check_tap(page, page.locator("#why-moves button").last)
