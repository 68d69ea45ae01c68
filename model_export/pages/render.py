"""Opens each template's pages in Chromium, from files and with no network."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

import msgspec
from playwright.sync_api import Browser, Page, Route, sync_playwright
from playwright.sync_api import TimeoutError as NotInTime

from model_export.npm import unpacked
from model_export.pages.saving import AT_REST, FLAGS, save_page

WINDOWS = ((1440, 900, 1), (1280, 800, 2), (1440, 900, 1), (1366, 768, 1), (390, 844, 2))
"""Width, height and scale, taken in turn."""
_CHARTS = re.compile(r"apexcharts|echarts|jqvmap|jsvectormap|mapael|raphael|pdfmake|vfs_fonts")
"""Scripts that take most of a page's time and draw no icon."""


class Template(msgspec.Struct):
    split: str
    package: str
    pages: list[str]
    root: str = ""
    needs: list[str] = []
    styles: list[str] = []
    scripts: list[str] = []


def render_templates(downloads: Path, out: Path, only: Collection[str], chromium: str) -> Iterator[str]:
    """Writes a folder for each split, and yields a line for each template."""
    listed = tomllib.loads(Path(__file__).with_name("templates.toml").read_text(encoding="utf-8"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[*FLAGS, "--allow-file-access-from-files"])
        for name, template in msgspec.convert(listed, dict[str, Template]).items():
            if only and name not in only:
                continue
            folder = unpacked(template.package, downloads.resolve() / name)
            for package in template.needs:
                unpacked(package, folder / "node_modules" / package.rpartition("@")[0])
            (split := out / template.split).mkdir(parents=True, exist_ok=True)
            rows = list(_render(browser, name, template, folder, split))
            yield f"{name}: {len(rows)} pages, {sum(len(row['icons']) for row in rows)} icons"


def _render(browser: Browser, name: str, template: Template, folder: Path, out: Path) -> Iterator[dict[str, Any]]:
    pages: dict[tuple[int, int, int], Page] = {}
    for number, step in enumerate(template.pages):
        path, _, action = step.partition("|")
        # A phone hides much of what there is to click, and scrolls to somewhere else.
        window = width, height, scale = WINDOWS[number % (len(WINDOWS) - bool(action))]
        if window not in pages:
            pages[window] = browser.new_page(
                viewport={"width": width, "height": height}, device_scale_factor=scale, offline=True
            )
            pages[window].route("**/*", lambda route: _serve_own_files(route, folder, folder / template.root))
        page = pages[window]
        page.goto((folder / template.root / f"{path}.html").as_uri())
        for style in template.styles:
            page.add_style_tag(url=(folder / "node_modules" / style).as_uri())
        for script in template.scripts:
            page.add_script_tag(url=(folder / "node_modules" / script).as_uri())
        _settle(page, action)
        stem = out / f"{name}-{number:02}-{Path(path).name}"
        yield save_page(page, stem, name, names_layers=number % 2 == 0)
    for page in pages.values():
        page.close()


def _serve_own_files(route: Route, package: Path, root: Path) -> None:
    """A path such as /js/main.js is meant from the template's root. All else outside the package is refused."""
    url = urlsplit(route.request.url)
    asked = Path(url2pathname(url.path))
    path = (asked if asked.is_relative_to(package) else root / url.path.lstrip("/")).resolve()
    is_chart = path.suffix == ".js" and _CHARTS.search(path.name) and asked.is_relative_to(package)
    if url.scheme != "file" or not path.is_relative_to(package) or not path.is_file() or is_chart:
        route.abort()
    else:
        route.fulfill(path=path)


def _settle(page: Page, action: str) -> None:
    page.add_style_tag(content=AT_REST)
    if action.isdigit():
        page.evaluate("top => scrollTo({top, behavior: 'instant'})", int(action))
    elif action:
        with suppress(NotInTime):
            page.locator(action).first.dispatch_event("click", timeout=3000)
    page.evaluate("document.fonts.ready")
    page.wait_for_timeout(600 if action else 250)
