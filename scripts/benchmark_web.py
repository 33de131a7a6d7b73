"""Time the workspace in Chromium: opening a chapter of a short and a long book, and a graph of 2,000 nodes.

It fails if the long book's chapter takes more than 1.5 times the short one's. No model is called.
"""

import argparse
import random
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

SIZES = (10, 500)
ROUNDS = 60
NODES = 2_000
MOST = 1.5

OPEN = """async number => {
    const start = performance.now();
    document.querySelector(`.chapters a[href="#/write/${number}"]`).click();
    const isShown = () => document.querySelector(".chapter-title")?.textContent === `# Chapter ${number}`;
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
            with page.expect_response("**/quality/findings", timeout=600_000):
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


def graph(browser: Browser, root: Path) -> None:
    """Time the graph page of a book with a crowd in it."""
    add_crowd(root)
    with serving(root) as (url, _), browser.new_context() as context:
        page = context.new_page()
        with page.expect_response("**/quality/findings"):
            page.goto(url)
        start = time.perf_counter()
        page.get_by_role("link", name="Graph").click()
        page.locator(".canvas[aria-busy=false]").wait_for(timeout=120_000)
        page.evaluate(PAINTED)
        print(f"A graph of {page.locator('.size').inner_text()}: drawn in {time.perf_counter() - start:.1f} s")
        steps = [slide(page, key) for key in ["ArrowLeft", "ArrowRight"] * 5]
        print(f"A step of its chapter slider: {1000 * median(steps):.0f} ms")


def slide(page: Page, key: str) -> float:
    """Press a key on the graph's slider, and return the seconds until it is painted again."""
    before, start = page.locator(".size").inner_text(), time.perf_counter()
    page.get_by_role("slider").press(key)
    page.locator(".size").filter(has_not_text=before).wait_for()
    page.evaluate(PAINTED)
    return time.perf_counter() - start


def main() -> int:
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter).parse_args()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        ratio = opening(browser, Path(folder))
        graph(browser, Path(folder, f"book-{SIZES[0]}"))
    return int(ratio > MOST)


if __name__ == "__main__":
    sys.exit(main())
