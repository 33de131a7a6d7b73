"""Time the workspace in Chromium: opening a chapter of a short and a long book, and a graph of 2,000 nodes.

It fails if the long book's chapter takes more than 1.5 times the short one's. No model is called.

The graph is usable once it is painted, and a click on one of its circles has been answered with that name's details.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

sys.path.insert(0, str(Path(__file__).parent.parent))

from core.operations.import_manuscript import import_manuscript
from core.project import open_project
from core.story.facts import Statement
from tests.support.novelist import CAST, filler
from tests.web.browser_helpers import chromium, serving

CHECKOUT = Path(__file__).resolve().parent.parent
SIZES = (10, 500)
ROUNDS = 60
NODES = 2_000
GRAPH_ROUNDS = 5
MOST = 1.5
FINDINGS = re.compile("/quality/(groups|findings)$")
"""The last request of a page's loading. An older checkout makes the second."""

OPEN = """async number => {
    const start = performance.now();
    document.querySelector(`.chapters a[href="#/write/${number}"]`).click();
    const isShown = () => document.querySelector(".chapter-title")?.textContent.endsWith(`Chapter ${number}`);
    while (!isShown()) await new Promise(resolve => setTimeout(resolve));
    await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
}"""
FETCH = """async number => {
    const start = performance.now();
    await (await fetch(`/api/v1/manuscript/chapters/${number}`)).json();
    return performance.now() - start;
}"""
PAINTED = "() => new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)))"
CIRCLE = """() => {
    const colour = getComputedStyle(document.querySelector(".dot.Character")).backgroundColor.match(/\\d+/g);
    const [red, green, blue] = colour.map(Number);
    let best = { off: Infinity };
    for (const canvas of document.querySelectorAll(".canvas canvas")) {
        const [{ width, height }, { left, top }] = [canvas, canvas.getBoundingClientRect()];
        const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
        for (let at = 0; at < data.length && best.off; at += 4) {
            if (data[at + 3] < 200) continue;
            const off = Math.abs(data[at] - red) + Math.abs(data[at + 1] - green) + Math.abs(data[at + 2] - blue);
            if (off < best.off) best = { off, x: left + (at / 4) % width, y: top + Math.floor(at / 4 / width) };
        }
    }
    return best.off < 30 && [best.x, best.y];
}"""
"""Finds a person's circle among the painted pixels, so that it works however the graph is drawn."""
CROWDED_BOOK = (
    "import sys, pathlib, scripts.benchmark_web as web; web.add_crowd(web.make_book(pathlib.Path(sys.argv[1]), 10))"
)


def make_book(root: Path, chapters: int) -> Path:
    """Make a book whose chapters have three scenes of about 700 words, in which three people speak."""

    def scene(seed: tuple[int, int]) -> str:
        people = random.Random(str(seed)).sample(CAST, 3)
        return "\n\n".join([*(f"“{filler(8, (seed, name))}” said {name}." for name in people), filler(670, seed)])

    texts = ("\n\n* * *\n\n".join(scene((number, place)) for place in range(3)) for number in range(chapters))
    source = root.with_suffix(".md")
    source.write_text("".join(f"# Chapter {number}\n\n{text}\n\n" for number, text in enumerate(texts, 1)))
    import_manuscript(root, source, {})
    return root


def opening(browser: Browser, folder: Path) -> float:
    """Time the opening of a chapter in each book. They take turns, so that a busy moment falls on both."""
    with ExitStack() as stack:
        pages = {}
        for size in SIZES:
            url, _ = stack.enter_context(serving(make_book(folder / f"book-{size}", size)))
            pages[size] = page = stack.enter_context(browser.new_context()).new_page()
            with page.expect_response(FINDINGS, timeout=600_000):
                page.goto(url)
        ratios = []
        for name, script in (("The request", FETCH), ("From the click to the painted page", OPEN)):
            times: dict[int, list[float]] = {size: [] for size in SIZES}
            for turn in range(ROUNDS):
                for size, page in pages.items():
                    times[size].append(page.evaluate(script, 1 + (turn * 7 + 3) % 10 * size // 10))
            short, long = (median(times[size]) for size in SIZES)
            ratios.append(long / short)
            print(
                f"{name}: {short:.1f} ms with {SIZES[0]} chapters, {long:.1f} ms with {SIZES[1]}: {long / short:.2f}×"
            )
    return max(ratios)


def add_crowd(root: Path) -> None:
    """Add people evenly over ten chapters, each of whom knows one or two who came before."""
    dice = random.Random(0)
    ties = [(number, dice.randrange(number)) for number in range(1, NODES) for _ in range(1 + number % 2)]
    statements = [
        Statement(
            id=f"tie-{index}",
            entity_type="Character",
            entity_name=f"Person {one}",
            relation_type="LOVES",
            target_type="Character",
            target_entity=f"Person {other}",
            chapter_id=1 + one * 10 // NODES,
            scene=1,
        )
        for index, (one, other) in enumerate(ties)
    ]
    with open_project(root) as project:
        project.decisions.decide({}, statements)
        project.canon.graph()


def graph(browser: Browser, folder: Path, checkouts: list[Path]) -> None:
    """Time the graph page of each checkout, on a book with a crowd in it. They take turns."""
    with ExitStack() as stack:
        urls = {}
        for index, checkout in enumerate(checkouts):
            root, environment = folder / f"crowd-{index}", os.environ | {"PYTHONPATH": str(checkout)}
            subprocess.run([sys.executable, "-c", CROWDED_BOOK, root], cwd=checkout, env=environment, check=True)
            urls[checkout], _ = stack.enter_context(serving(root, cwd=checkout, env=environment))
        turns = [[visit_graph(browser, url) for url in urls.values()] for _ in range(GRAPH_ROUNDS)]
    usable = []
    for checkout, visits in zip(checkouts, zip(*turns, strict=True), strict=True):
        drawn, answered, step = (median(times) for times in zip(*(times for _, times in visits), strict=True))
        usable.append(answered)
        print(f"{checkout}: a graph of {visits[0][0]}")
        print(f"  drawn in {drawn:.2f} s, usable in {answered:.2f} s; a step of its slider takes {1000 * step:.0f} ms")
    if len(usable) > 1:
        print(f"Usable in {usable[0] / usable[1]:.2f} times the other checkout's time")


def visit_graph(browser: Browser, url: str) -> tuple[str, tuple[float, float, float]]:
    """Open the graph with nothing cached. Return its size, and the seconds to draw it, to use it and to step back."""
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(300_000)
        with page.expect_response(FINDINGS):
            page.goto(url)
        link = page.get_by_role("link", name="Graph", exact=True)
        link.hover()
        start = time.perf_counter()
        link.dispatch_event("click")
        page.wait_for_function("() => document.querySelector('.canvas[aria-busy=false]')")
        page.evaluate(PAINTED)
        drawn = time.perf_counter() - start
        page.mouse.click(*page.wait_for_function(CIRCLE).json_value())
        page.wait_for_function("() => document.querySelector('[aria-label=Chosen]')")
        page.evaluate(PAINTED)
        usable, size = time.perf_counter() - start, page.locator(".size").inner_text()
        return size, (drawn, usable, median(slide(page, key) for key in ("ArrowLeft", "ArrowRight")))


def slide(page: Page, key: str) -> float:
    """Press a key on the graph's slider, and return the seconds until it is painted again."""
    before, start = page.locator(".size").inner_text(), time.perf_counter()
    page.get_by_role("slider").press(key)
    page.locator(".size").filter(has_not_text=before).wait_for()
    page.evaluate(PAINTED)
    return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--graph", action="store_true", help="time only the graph")
    parser.add_argument("--against", type=Path, metavar="DIR", help="another checkout, whose graph is timed in turns")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        ratio = 0 if options.graph else opening(browser, Path(folder))
        graph(browser, Path(folder), [CHECKOUT, *([options.against.resolve()] if options.against else [])])
    return int(ratio > MOST)


if __name__ == "__main__":
    sys.exit(main())
