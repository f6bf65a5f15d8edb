"""The pages that step through a search or a game."""

import json
import re

from inputs import HOSTILE
from playwright.sync_api import Page, expect


def check_tree(page: Page) -> None:
    """A click opens a node and shows its board, window and reason; the keys move on from it."""
    nodes = json.loads(page.locator("#tree").text_content() or "")["nodes"]
    child = next(at for at in nodes[0]["children"] if nodes[at]["ending"] == "cutoff")
    node, item = nodes[child], page.locator(f"[data-node='{child}']")
    item.locator("> .row").click()
    expect(item.locator("> ul > [role=treeitem]")).to_have_count(len(node["children"]))
    expect(page.locator(".board")).to_have_attribute("aria-label", node["position"])
    expect(page.locator("#details")).to_contain_text(node["reason"])
    expect(page.locator("#details")).to_contain_text(f"to {node['beta']}")
    board = node["position"].split()[0] if "/" in node["position"] else node["position"]
    men = re.findall(r"\d+" if ":" in board else "[A-Za-z]", board)
    expect(page.locator(".board [data-piece]")).to_have_count(len(men))
    page.keyboard.press("ArrowDown")
    expect(page.locator(".board")).to_have_attribute("aria-label", nodes[node["children"][0]]["position"])
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    expect(item.locator("> ul")).to_be_hidden()


def check_replay(page: Page) -> None:
    """The buttons, the keys, the move list, the graph and the list of games all move the board."""
    caption, board = page.locator("#replay-caption"), page.locator(".board")
    expect(caption).to_have_text(f"{HOSTILE} played 1.f3")
    expect(page.locator("#replay-first")).to_have_text("No machine chooses this move.")
    page.get_by_label("Next move").click()
    expect(board).to_have_attribute("aria-label", re.compile("/5P2/PPPPP1PP/RNBQKBNR b"))
    page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("2.g4")
    page.get_by_role("button", name="2...Qh4#").click()
    expect(page.locator("#replay-first")).to_have_text("First found by Kaissa, 1976.")
    expect(page.locator("#replay-choices .replay-agrees", has_text="#-1")).to_have_count(6)
    page.get_by_label("End of the game").click()
    expect(page.get_by_label("Next move")).to_be_disabled()
    page.locator("#replay-graph").click()
    expect(caption).to_contain_text("2.g4")
    page.get_by_label("Game", exact=True).select_option(index=1)
    expect(caption).to_have_text("Second played 1.d4")


def check_connect6_replay(page: Page) -> None:
    page.get_by_label("End of the game").click()
    expect(page.locator(".board [data-piece]")).to_have_count(5)


def check_why(page: Page) -> None:
    """The board opens where the engine left the line, and the keys and the moves step through it."""
    expect(page.locator("#why-moves .point")).to_have_text("1.Ra6")
    expect(page.locator(".board")).to_have_attribute("aria-label", re.compile("^kbK5/pp6/RP6/"))
    expect(page.locator("#why-node")).to_contain_text("null move cut the node")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".board")).to_have_attribute("aria-label", re.compile("/R7 w"))
    page.locator("#why-moves .unseen").last.click()
    expect(page.locator("#why-node")).not_to_contain_text("Window")
