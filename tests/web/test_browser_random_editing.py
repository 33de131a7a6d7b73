"""Two tabs type, save, reload and close at random, beside another editor and a poor connection. No word is lost.

`SAGA_EDITING_SEEDS=40` runs that many sequences.
"""

import os
import random
import re

import pytest
from playwright.sync_api import expect

from tests.web.browser_helpers import manuscript
from tests.web.sample_book import imported

pytestmark = pytest.mark.slow

STEPS = 36
BOOK = "".join(f"# Part {name}\n\n" + "".join(f"{name}{n} stood.\n\n" for n in range(4)) for name in ("One", "Two"))
WORD = re.compile(r"\bw\d+w\b")


class Authors:
    """Each step types or writes a word of its own, or does something that might lose one."""

    def __init__(self, tabs, book, seed):
        self.tabs, self.book, self.chance = tabs, book, random.Random(seed)
        self.words, self.faults = [], []
        self.choices = ["Keep mine", "Use the newer text", "Keep both"] if seed % 2 else ["Keep both"]
        self.pages = [self.open(1), self.open(1)]

    def open(self, number):
        page = self.tabs.open(f"write/{number}")
        page.route(re.compile(r"/manuscript/chapters/\d+$"), self.pass_on)
        return page

    def pass_on(self, route):
        fault = self.faults.pop() if self.faults and route.request.method == "PUT" else None
        if fault == "answer":
            route.fetch()
        route.abort() if fault else route.continue_()

    def new_word(self):
        self.words.append(f"w{len(self.words)}w")
        return self.words[-1]

    def type(self, page):
        manuscript(page).press("Control+End")
        for key in (*["ArrowUp"] * self.chance.randint(0, 4), "End", *["Enter"] * self.chance.randint(0, 1)):
            page.keyboard.press(key)
        page.keyboard.insert_text(f" {(word := self.new_word())} ")
        expect(manuscript(page)).to_contain_text(word)

    def save(self, page):
        manuscript(page).press("Control+s")

    def save_badly(self, page):
        self.faults.append(self.chance.choice(["request", "answer"]))
        self.save(page)

    def reload(self, page):
        page.reload()

    def close(self, page):
        page.close()
        self.pages[self.pages.index(page)] = self.open(self.chance.choice([1, 1, 2]))

    def turn_the_page(self, page):
        self.show(page, self.chance.choice([1, 2]))

    def show(self, page, number):
        page.goto(f"{self.tabs.url}/#/write/{number}")
        expect(manuscript(page)).to_contain_text(("Part One", "Part Two")[number - 1])

    def edit_outside(self, _page):
        file = self.book.root / f"chapters/chapter_00{self.chance.choice([1, 1, 2])}.md"
        with self.book.open() as project, project.working_files.edit_lock:
            blocks = file.read_text().strip().split("\n\n")
            blocks[1 + int(self.chance.random() * (len(blocks) - 1))] += (
                self.chance.choice([" ", "\n\n"]) + self.new_word()
            )
            (written := file.with_suffix(".tmp")).write_text("\n\n".join(blocks) + "\n")
            written.replace(file)
        if self.chance.random() < 0.5:
            self.book.ok("sync", "--no-model")

    def answer(self, page):
        """Takes up a conflict or an offer, if one is on show. Either may go by itself, so nothing is waited for."""
        page.evaluate(ANSWER, self.chance.choice(self.choices))

    def step(self):
        steps = {self.type: 10, self.save: 3, self.edit_outside: 3, self.answer: 3, self.save_badly: 1}
        steps |= {self.reload: 1, self.close: 1, self.turn_the_page: 1}
        self.chance.choices(list(steps), list(steps.values()))[0](self.chance.choice(self.pages))

    def finish(self):
        """Closes both tabs, and in a new one saves all that the page offers."""
        for page in self.pages:
            page.close()
        page = self.tabs.open("write/1")
        for _ in range(200):
            if not page.evaluate("Object.keys(localStorage).some((key) => key.startsWith('saga:unsaved'))"):
                return
            self.save(page)
            self.answer(page)
        pytest.fail(f"Some text is kept and not offered: {page.evaluate('({...localStorage})')}")


ANSWER = """async (choice) => {
    const rest = () => new Promise((resolve) => setTimeout(resolve, 30));
    const find = (...names) => [...document.querySelectorAll("button")].find((b) => names.includes(b.textContent));
    await rest();
    (find("Compare and choose") ?? find("Show the text"))?.click();
    await rest();
    const button = find(choice, "Put it in the chapter");
    button?.click();
    do await rest(); while (button?.isConnected && button.ariaDisabled);
    document.querySelector("dialog")?.close();
    await rest();
}"""


@pytest.mark.parametrize("seed", range(int(os.environ.get("SAGA_EDITING_SEEDS", "1"))))
def test_no_word_is_lost(tabs, book, seed):
    authors = Authors(tabs, imported(book, BOOK), seed)
    for _ in range(STEPS):
        authors.step()
    authors.finish()
    book.ok("sync", "--no-model")
    texts = [book.chapter(1), book.chapter(2)]
    if len(authors.choices) > 1:  # Otherwise nothing was turned down, so the chapters must have it all.
        texts += [book.read(version["path"]) for number in (1, 2) for version in book.json("versions", number)]
    assert set(WORD.findall("\n".join(texts))) == set(authors.words)
    tabs.errors[:] = [error for error in tabs.errors if not re.search("status of 409|ERR_FAILED|beforeunload", error)]
