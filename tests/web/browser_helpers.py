"""A real `saga serve`, and a real Chromium to open it in."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from core.web import bundle
from tests.web.accessibility import assert_accessible as assert_accessible

_PATIENCE = 40_000
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not on the PATH, and CHROMIUM does not name it")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*_QUIET, "--disable-gpu"])
        yield browser
        browser.close()


@contextmanager
def serving(root, saga=(sys.executable, "-m", "core"), **options):
    """Gives the address and the process. It listens on a free loopback port, and is ended as by Ctrl-C."""
    command = [*map(str, saga), "-C", str(root), "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            printed = "".join(process.stdout.readline() for _ in range(3))
            yield json.loads(printed)["url"].rstrip("/"), process
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(20)
            finally:
                process.kill()


@contextmanager
def serving_app(app):
    """Gives the address of a server in this process, which saves each test the seconds that `saga serve` takes."""
    bundle.refresh()
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join(20)


class Tabs:
    def __init__(self, context, url):
        self.url = url
        self.errors = []
        self._context = context
        context.set_default_timeout(_PATIENCE)
        expect.set_options(timeout=_PATIENCE)
        context.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        context.on("weberror", lambda failure: self.errors.append(failure.error.stack))
        context.on("request", lambda sent: url in sent.url or self.errors.append(f"It asked for {sent.url}"))

    def open(self, place=""):
        page = self._context.new_page()
        page.goto(f"{self.url}/#/{place}")
        return page


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def manuscript(page):
    return page.get_by_role("textbox", name="Manuscript")


def add_paragraph(page, text):
    manuscript(page).press("Control+End")
    page.keyboard.insert_text(f"\n{text}\n")
