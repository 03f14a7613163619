"""From the GM's tap on Next until the GM's screen, two phones and a display have all painted."""

import statistics
import tempfile
from contextlib import closing

from support.browser import chromium
from support.pages import PHONE, Screens
from support.server import Server

TAPS = 30
# A task queued from an animation frame runs once that frame has been painted.
WATCH = """() => {
    window.painted = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            observer.disconnect();
            requestAnimationFrame(() => {
                const { port1, port2 } = new MessageChannel();
                port1.onmessage = () => resolve(performance.timeOrigin + performance.now());
                port2.postMessage(null);
            });
        });
        const options = { subtree: true, childList: true, characterData: true };
        observer.observe(document.querySelector(".spotlight"), options);
    });
}"""
TAP = """() => {
    const tapped = performance.timeOrigin + performance.now();
    document.getElementById("next").click();
    return window.painted.then(() => tapped);
}"""
WEIGH = (
    """() => performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"""
)


def run(report):
    with chromium() as browser:
        for size, limit in ((12, 50), (200, 150)):
            with (
                tempfile.TemporaryDirectory() as data,
                closing(Server(data, "plain-d20", "--seed", 1)) as server,
                closing(Screens(browser)) as screens,
            ):
                pages = _seat_everyone(server.start(), screens, size)
                times = [_tap(list(pages.values())) for _ in range(TAPS)]
                measure = f"tap to four screens painted, {size} combatants"
                report(f"{measure}, median", statistics.median(times), "ms", at_most=limit)
                report(f"{measure}, slowest of {TAPS}", max(times), "ms")
                for name in ("GM's screen", "phone", "display") if size == 12 else ():
                    weight = pages[name].evaluate(WEIGH) / 1000
                    report(f"weight of the {name}, uncached", weight, "KB", at_most=200)


def _seat_everyone(server, screens, size):
    server.gm.do("add", name="Hero", side="party", number=4, stats={"hp": 30})
    server.gm.do("add", name="Goblin", number=size - 4, stats={"hp": 7})
    server.gm.do("start")
    motion = {"reduced_motion": "no-preference"}
    return {
        "GM's screen": screens.open(server.gm, **motion),
        "phone": screens.open(server.invite("Hero 1"), PHONE, **motion),
        "other phone": screens.open(server.invite("Hero 2"), PHONE, **motion),
        "display": screens.open(server.invite(), **motion),
    }


def _tap(pages):
    for page in pages:
        page.evaluate(WATCH)
    pages[0].wait_for_timeout(200)
    tapped = pages[0].evaluate(TAP)
    return max(page.evaluate("window.painted") for page in pages) - tapped
