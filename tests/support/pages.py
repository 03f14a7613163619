"""The pages in a browser, each as its own device."""

from pathlib import Path

from support.needs import need
from tablerules.loading.shipped import shipped_samples

AXE = Path(__file__).parents[1] / "pages" / "node_modules" / "axe-core" / "axe.min.js"
DESK, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 780}
PARTY = ("--party", shipped_samples()["party"])
FOES = ("--foes", shipped_samples()["foes"])


class Screens:
    """Opens pages, and keeps whatever any of them writes to its console as an error."""

    def __init__(self, browser):
        self.browser, self.errors, self._contexts = browser, [], []

    def blank(self, viewport=DESK, **options):
        options = {"reduced_motion": "reduce"} | options
        self._contexts.append(self.browser.new_context(viewport=viewport, **options))
        page = self._contexts[-1].new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        return page

    def open(self, seat, viewport=DESK, query="", page=None, **options):
        page = page or self.blank(viewport, **options)
        page.goto(f"{seat.server.url}/{query}#{seat.token}")
        page.wait_for_selector("html[data-seat]")
        return page

    def close(self):
        for context in self._contexts:
            context.close()


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def tab(page, name):
    page.get_by_role("navigation").get_by_role("button", name=name).click()


def line(page, name):
    """A combatant's line in the order."""
    return page.locator("[data-who]").filter(has=page.get_by_text(name, exact=True))


def fill_in(page, **values):
    """Complete and send the form that is open."""
    form = page.get_by_role("dialog").last
    for name, value in values.items():
        control = form.locator(f"[name={name}]")
        is_select = control.evaluate("control => control.matches('select')")
        control.select_option(label=value) if is_select else control.fill(str(value))
    form.locator(".tr-main").click()


def choose(seat, label):
    """Answer the open question without a page."""
    prompt = seat.view["prompts"][0]
    value = next(choice["value"] for choice in prompt["choices"] if choice["label"] == label)
    seat.do("answer", prompt=prompt["id"], choice=value)


def serious_findings(page):
    need(AXE.exists(), "axe (run .ci/checks/pages)")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")[
        "violations"
    ]
    return [
        (found["id"], node["html"], node["failureSummary"])
        for found in violations
        if found["impact"] in ("serious", "critical")
        for node in found["nodes"]
    ]
