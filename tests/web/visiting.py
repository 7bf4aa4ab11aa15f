"""A web host on this computer, and a visitor who knows the site only by its keys and its visible text."""

import re
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import expect

_PATIENCE = 60_000
_DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class _Host(ThreadingHTTPServer):
    def handle_error(self, *_):
        """A tab that closes drops its downloads."""


@contextmanager
def hosting(folder):
    with _Host(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class Tab:
    def __init__(self, context, address):
        self.page = context.new_page()
        self.go(address)

    def go(self, address):
        self.page.goto(address)
        self.page.wait_for_selector("body[data-ready]", timeout=_PATIENCE)

    def sees(self, text, where=".xterm-rows"):
        expect(self.page.locator(where)).to_contain_text(text, timeout=_PATIENCE // 4)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def answer(self, text):
        self.page.keyboard.type(f"{text}\n")

    def open(self, words, about):
        self.press("Control+p")
        self.sees("Search for commands")
        self.page.keyboard.type(words)
        self.sees(re.compile(rf"🔎\s+{words}.*{about}"))
        self.press("Enter")

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.press("Control+v")

    def drop(self, path):
        self.page.evaluate(_DROP, [path.name, list(path.read_bytes())])

    def download(self, folder, how):
        with self.page.expect_download(timeout=_PATIENCE // 4) as started:
            how()
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path

    def place_of(self, text, shift, within):
        """The middle of a cell, in pixels, by the first place where some text stands in the columns at the left."""
        lines = self.page.locator(".xterm-rows > div").all_text_contents()
        row = next(row for row, line in enumerate(lines) if row > 3 and text in line[:within])
        box = self.page.locator(".xterm-screen").bounding_box()
        across, down = (lines[row].index(text) + shift + 0.5) / len(lines[0]), (row + 0.5) / len(lines)
        return box["x"] + across * box["width"], box["y"] + down * box["height"]
