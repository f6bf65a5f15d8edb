"""Tables sort and filter, and keep both."""

from playwright.sync_api import Page, expect
from viewer import close, listed


def check_table(page: Page) -> None:
    """The table of searches sorts by number, with a mate as the best score, and filters by whole words."""
    page.goto(page.url.split("#")[0])
    folded = page.locator("details", has_text="score of each search")
    folded.locator("summary").click()
    headings = folded.locator("th").all_inner_texts()

    def column(name: str) -> list[str]:
        return folded.locator(f"td:nth-child({headings.index(name) + 1})").all_inner_texts()

    folded.locator("th", has_text="depth").click()
    depths = [int(text) for text in column("depth")]
    assert len(depths) == 24 and depths == sorted(depths) and depths[0] < depths[-1], depths
    for _ in range(2):
        folded.locator("th", has_text="score").press("Enter")
    scores = column("score")
    assert scores[:8] == ["#1"] * 8 and scores[8:] == sorted(scores[8:], key=int, reverse=True), scores
    folded.get_by_label("Filter rows").fill("lmr kni")
    assert (column("engine"), column("position")) == (["lmr"], ["two knights"])

    # Both outlast a visit to the board, a link to a heading, and a reload.
    for _ in range(2):
        page.locator("#viewer-list th").first.click()
    listed(page).first.click()
    expect(page.locator("#viewer")).to_be_visible()
    close(page)
    page.get_by_role("link", name="Data files").click()
    page.reload()
    expect(listed(page)).to_have_text(["3", "2", "1"])
    expect(folded.get_by_label("Filter rows")).to_have_value("lmr kni")
    assert column("engine") == ["lmr"]
    folded.get_by_label("Filter rows").fill("")
    assert column("score") == scores
    folded.get_by_label("Filter rows").fill("knights")
    page.reload()
    folded.locator("td").last.click()
    expect(page.locator("#viewer-title")).to_contain_text("two knights")
    close(page)
