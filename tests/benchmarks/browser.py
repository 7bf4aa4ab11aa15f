"""The built site in Chromium, served from this computer, beside a page that only starts Pyodide and imports NumPy."""

import gzip
import shutil
import subprocess
from functools import partial
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.bench import TUTOR, in_turns, ms, seconds, times
from tests.web.visiting import Tab, hosting
from tutor.web import fetching, pins

_BARE = """<body><script type="module">
import { loadPyodide } from "./pyodide.mjs";
const [python, wheel] = await Promise.all([loadPyodide(), fetch("numpy.whl").then((got) => got.arrayBuffer())]);
python.unpackArchive(wheel, "wheel");
python.runPython("import numpy");
document.body.dataset.ready = "";
document.body.append("ready");
</script>"""
_REPAINT = """() => { window.repainted = new Promise((resolve) => {
  let pressed;
  addEventListener("keydown", () => { pressed = performance.now(); }, { once: true, capture: true });
  const watcher = new MutationObserver(() => {
    if (pressed) { watcher.disconnect(); resolve((performance.now() - pressed) / 1000); }
  });
  watcher.observe(document.querySelector(".xterm-rows"), { childList: true, subtree: true });
}); }"""


def _write_bare_page(folder):
    folder.mkdir()
    for name, content in fetching.npm_packages([next(iter(pins.FROM_NPM))], folder)[0].items():
        (folder / name).write_bytes(content)
    numpy = next(wheel for wheel in pins.WHEELS if wheel.startswith("numpy"))
    fetching.run([*fetching.pip(), "download", *fetching.FOR_THE_BROWSER, numpy], "Fetching NumPy", folder)
    next(folder.glob("numpy*.whl")).rename(folder / "numpy.whl")
    (folder / "index.html").write_text(_BARE)


def _first_visit(browser, address):
    with browser.new_context() as context:
        return seconds(lambda: Tab(context, address))


def _steps(browser, address):
    with browser.new_context(viewport={"width": 1440, "height": 830}) as context:
        page = Tab(context, address).page
        page.wait_for_timeout(2000)
        for key in ["ArrowRight"] * 12 + ["ArrowLeft"] * 12:
            page.evaluate(_REPAINT)
            page.keyboard.press(key)
            yield page.evaluate("window.repainted")
            page.wait_for_timeout(60)


def site(bench):
    (host := bench.folder / "host").mkdir()
    building = seconds(
        lambda: subprocess.run([*TUTOR, "site", "--out", host / "ours"], check=True, capture_output=True)
    )
    _write_bare_page(host / "bare")
    size = sum(len(gzip.compress(path.read_bytes())) for path in (host / "ours").rglob("*") if path.is_file())
    yield "In a browser", "Ours", "Against a bare Pyodide page"
    with hosting(host) as root, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        bare, ours = in_turns([partial(_first_visit, browser, f"{root}{name}/") for name in ("bare", "ours")], 5)
        yield "The first screen", ms(ours), f"{ms(bare)}, {times(ours, bare)}"
        for name in ("five-points", "moons"):
            yield f"A step of `{name}`", ms(median(_steps(browser, f"{root}ours/?data={name}"))), ""
    yield "The whole site, under gzip", f"{size / 1e6:.1f} MB", ""
    yield "Building it", ms(building), ""
