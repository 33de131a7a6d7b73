"""Take the guide's pictures of the workspace again, on a small sample book with a scripted model.

Run it as `python -m scripts.take_screenshots`. It needs Chromium on the PATH.
"""

import argparse
import os
import re
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Page, expect

from tests.support.book import Book
from tests.support.proofreader import Proofreader
from tests.support.server import Request, Server
from tests.support.tale import claim, name, passage
from tests.web.browser_helpers import Tabs, chromium, press, serving

PICTURES = Path(__file__).parent.parent / "docs/guide/pictures"

KEEPS = "Mara Voss put the ledger under her coat."
BURNS = "Mara Voss fed the ledger to the stove, page by page."
SHOWS = "Mara Voss laid the ledger on the counter."
DEBT = "I owed him ten crowns, no more"
RUMOUR = "Tom Hale is dead"
SHOP = "Ilse Brandt had kept the chandlery for thirty years."
MANUSCRIPT = f"""\
# Chapter 1: Low Water

The tide had gone out of Ashport, and the boats lay on their sides in the mud. In the harbour office the stove was \
still warm.

The ledger was open on the desk. Halfway down the last page, in Tom Hale's square hand, stood her own name.

“You should not be in here,” said Peter Quill from the door.

“Nor should my name,” said Mara Voss.

He looked at the floor, and then he went to see about the lamps. She waited until his boots had left the stairs.

{KEEPS}

# Chapter 2: The Chandlery

{SHOP} It smelled of tar and oranges, and nothing was said on the quay that did not reach it by noon.

{SHOWS} “Tell me what he meant by it.”

“{RUMOUR},” said Ilse Brandt. “They found his boat off the bar. Let him keep his sums.”

“{DEBT},” said Mara Voss. “This says four hundred.”

“Then somebody has been borrowing your name,” said Ilse Brandt, and turned the sign on the door.

# Chapter 3: The Bar

They took the pilot boat out on the evening ebb. Fog lay on the bar, and the bell buoy sounded nearer than it was.

“There is a light on the wreck,” said Peter Quill.

“I see it,” said Mara Voss. “Keep rowing.”
"""
FACTS = [
    claim(KEEPS, "Mara Voss has the ledger", "Mara Voss", "OWNS", "ledger"),
    claim(SHOP, "Ilse Brandt keeps the chandlery", "Ilse Brandt", "OWNS", "chandlery"),
    claim(RUMOUR, RUMOUR, "Tom Hale", "status", value="dead", told="claimed", told_by="Ilse Brandt"),
    claim(DEBT, "Mara Voss owed Tom Hale ten crowns", "Mara Voss", "OWES", "Tom Hale", told="claimed"),
]
NAMES = [name("Tom Hale"), name("ledger", "Item"), name("chandlery", "Location")]


def extract_facts(request: Request) -> dict[str, object]:
    text = passage(request)
    return {
        "names": [each for each in NAMES if each["name"] in text],
        "facts": [each for each in FACTS if each["quote"] in text],
        "withdrawn": [],
    }


def make_book(book: Book, server: Server) -> None:
    """Import the sample, and have the scripted model read it."""
    server.on("Extraction", extract_facts, always=True)
    change = {"passage": 1, "change": "Mara burns the ledger, where she used to keep it."}
    server.on("StoryChanges", {"changes": [change]}, always=True)
    broken = {"change": 1, "quote": SHOWS, "changed_quote": BURNS, "confidence": "sure"}
    server.on("Sweep", {"paragraphs": [broken | {"reason": "Mara burned the ledger in chapter 1."}]}, always=True)
    reader = Proofreader(server, (SHOWS, BURNS))
    reader.mends = {SHOWS: "Mara Voss recited the last page from memory."}
    (source := book.root.parent / "The Pilot's Ledger.md").write_text(MANUSCRIPT)
    book.ok("import", source)
    book.ok("lore", "add", "Ashport", "--type", "location", "--content", "A port on cinders. It dries at low water.")
    book.ok("lore", "add", "The bar", "--type", "location", "--content", "A sandbank that only pilots may cross.")
    book.ok("check", "--deep")


def save_picture(page: Page, title: str) -> None:
    page.wait_for_load_state("networkidle")
    page.screenshot(path=PICTURES / f"{title}.png", animations="disabled")


def take_pictures(tabs: Tabs, book: Book) -> None:
    page = tabs.open("write/1")
    page.get_by_role("tab", name="Lorebook").click()
    expect(page.get_by_text("The bar", exact=True)).to_be_visible()
    save_picture(page, "lorebook")

    press(page, re.compile("^Review"))
    expect(page.get_by_role("dialog").get_by_text(RUMOUR).first).to_be_visible()
    save_picture(page, "review")
    page.close()

    book.edit("chapters/chapter_001.md", KEEPS, BURNS)
    book.ok("sync")
    page = tabs.open("write/2")
    page.get_by_role("tab", name="Findings").click()
    expect(page.locator(".underline.error")).to_have_text(SHOWS)
    save_picture(page, "finding")

    press(page, re.compile("^Fix all"))
    press(page.get_by_role("dialog"), "Propose a fix")
    expect(page.get_by_role("dialog").locator("ins").first).to_be_visible()
    page.get_by_role("dialog").screenshot(path=PICTURES / "fix.png", animations="disabled")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder, closing(Server()) as server, chromium() as browser:
        for variable in list(os.environ):
            if variable.startswith(("OPENAI_", "SAGA_", "NEO4J_")):
                del os.environ[variable]
        os.environ.update(
            XDG_CONFIG_HOME=folder, OPENAI_BASE_URL=server.url, SAGA_MODEL="scripted", SAGA_EMBEDDING_MODEL="none"
        )
        book = Book(Path(folder, "book"))
        book.root.mkdir()
        make_book(book, server)
        with serving(book.root) as (url, _), browser.new_context(viewport={"width": 1200, "height": 640}) as context:
            take_pictures(Tabs(context, url), book)


if __name__ == "__main__":
    main()
