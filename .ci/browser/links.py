"""Every link leads somewhere, and every page and file of a folder is led to."""

from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Page


def linked_files(page: Page) -> set[Path]:
    """The files that a page links to, all of which exist, as do the headings that it links to."""
    files = set()
    for link in map(urlsplit, page.evaluate("[...new Set([...document.links].map(link => link.href))]")):
        if link.scheme == "https":
            continue
        path = Path(url2pathname(link.path))
        assert link.scheme == "file" and path.is_file(), link
        # With a `=` it names a place on a board, which the viewer's checks follow.
        if link.fragment and "=" not in link.fragment:
            assert f'id="{link.fragment}"' in path.read_text(), link
        files.add(path)
    return files


def check_way_back(page: Page, above: Path) -> None:
    page.locator("a[rel=up]").click()
    page.wait_for_url(above.as_uri())


def check_all_are_linked(folder: Path, linked: set[Path]) -> None:
    files = {path for path in folder.rglob("[!.]*") if path.is_file()}
    assert files <= linked, files - linked
