"""The parts of the manual that are made from the code. `python tests/docs` writes them."""

import ast
import inspect
import re
import textwrap
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import get_args

import tablerules
from tablerules import testing
from tablerules.api.hooks import HostHooks
from tablerules.api.turns import Turns
from tablerules.engine.declarations import hooks_implemented, hooks_offered
from tablerules.engine.description import describe
from tablerules.loading.plugins import built_in_rules, installed_catalog

DOCS = Path(__file__).resolve().parents[2] / "docs"
CATALOG = installed_catalog()
RULES = dict(CATALOG.usable(built_in_rules()))
OFFERED_HOOKS = {
    name: hooks_offered(rule.hookspecs) for name, rule in RULES.items() if rule.hookspecs
}
HOST_HOOKS = hooks_offered(HostHooks)
_CLASSES = [each for each in vars(tablerules).values() if inspect.isclass(each)]
WIDGETS = [each for each in _CLASSES if tablerules.Widget in each.__mro__[1:]]

_SECTION = re.compile(r"(?<=<!-- reference -->\n).*(?=<!-- /reference -->)", re.DOTALL)
_FOR_THE_HOST = {"body", "code", "game", "memory", "seat", "state_type", "status", "write_log"}


class BadPage(Exception):
    pass


def refreshed(page):
    """Return a page's text with its reference section made afresh."""
    if page not in PAGES:
        raise BadPage(f"{page} has no generated part.")
    text = page.read_text(encoding="utf-8") if page.is_file() else ""
    if not _SECTION.search(text):
        raise BadPage(f"{page} must exist and have `<!-- reference -->` and `<!-- /reference -->`.")
    blocks = "".join(f"\n{block}\n" for block in PAGES[page]() if block)
    return _SECTION.sub(lambda _: f"{blocks}\n", text)


def rule_blocks(rule):
    if rule.needs or rule.options or rule.stats or rule.commands:
        yield "## Reference"
    if rule.needs:
        yield f"Needs {', '.join(f'`{need}`' for need in rule.needs)}."
    if rule.options:
        yield "### Options"
        rows = [
            (f"`{o.name}`", o.takes, o.default or "required", o.description) for o in rule.options
        ]
        yield _table(["Option", "Takes", "Default", "Meaning"], rows)
    if rule.stats:
        yield "### Stats"
        rows = [(f"`{stat.name}`", stat.takes, stat.description) for stat in rule.stats]
        yield _table(["Stat", "Takes", "Meaning"], rows)
    if rule.commands:
        yield "### Commands"
        rows = [
            (f"`{c.name}`", c.sender, c.description, "<br>".join(map(_argument, c.arguments)))
            for c in rule.commands
        ]
        yield _table(["Command", "Sent by", "Does", "Arguments"], rows)


def _argument(value):
    default = {None: "", "none": "; optional"}.get(value.default, f"; default {value.default}")
    return f"`{value.name}` ({value.takes}{default}): {value.description}"


def _rule_page(name):
    return rule_blocks(describe(name, CATALOG.rule(name)))


def _hooks_page():
    offers = {f"[{name}](../rules/{name}.md)": hooks for name, hooks in OFFERED_HOOKS.items()}
    for owner, hooks in ({"the host": HOST_HOOKS} | offers).items():
        yield f"## Hooks of {owner}"
        for name, spec in hooks.items():
            yield f"### {name}"
            yield f"```python\n@hook\ndef {_signature(_tree(spec))}: ...\n```"
            yield inspect.getdoc(spec)
            if spec.tablerules_spec["firstresult"]:
                yield "The first answer that is not None is taken."
            users = [f"`{rule}`" for rule in RULES if name in hooks_implemented(RULES[rule])]
            yield users and f"For an example, read {' or '.join(users[:2])}."
        passed = [
            kind
            for spec in hooks.values()
            for hint in inspect.get_annotations(spec, eval_str=True).values()
            for kind in (hint, *get_args(hint))
            if inspect.isclass(kind) and kind.__module__.startswith("tablerules_plugins")
        ]
        for kind in dict.fromkeys(passed):
            yield from _entry(kind, f"#### `{kind.__name__}`")


def _widgets_page():
    for kind in [tablerules.Widget, tablerules.Audience, *WIDGETS, tablerules.CardAction]:
        yield from _entry(kind)


def _api_page():
    elsewhere = {*WIDGETS, tablerules.Widget, tablerules.Audience, tablerules.CardAction}
    first = [tablerules.Rule, tablerules.Table, Turns]
    public = [getattr(tablerules, name) for name in tablerules.__all__]
    defined = [each for each in public if inspect.isclass(each) or inspect.isfunction(each)]
    for each in [*first, *(each for each in defined if each not in {*first, *elsewhere})]:
        yield from _entry(each)
    yield "## fields"
    yield inspect.getdoc(tablerules.fields)
    own = [
        each
        for name, each in vars(tablerules.fields).items()
        if name[0] != "_" and getattr(each, "__module__", None) == tablerules.fields.__name__
    ]
    yield _table(["Field", "Meaning"], [(f"`{_call(each)}`", inspect.getdoc(each)) for each in own])


def _testing_page():
    for each in (testing.TestTable, testing.TestSeat, testing.check_rule):
        yield from _entry(each)


def _entry(public, heading=None):
    yield heading or f"## {public.__name__}"
    if inspect.isfunction(public) or public is testing.TestTable:
        yield f"`{_call(public)}`"
    yield ast.get_docstring(_tree(public))
    if inspect.isclass(public) and (rows := list(_members(public))):
        yield _table(["Member", "Meaning"], rows)


def _members(kind):
    """Yield a class's attributes and methods as they are written, each with its docstring."""
    for node, following in pairwise([*_tree(kind).body, None]):
        if isinstance(node, ast.FunctionDef):
            name, doc, written = node.name, ast.get_docstring(node), _signature(node, bound=True)
            marks = [ast.unparse(mark) for mark in node.decorator_list]
            if f"{name}.setter" in marks:
                continue
            if "property" in marks:
                written = f"{name}: {ast.unparse(node.returns)}"
        elif isinstance(node, ast.AnnAssign | ast.Assign):
            written = ast.unparse(node)
            name = re.match(r"\w+", written)[0]
            doc = following.value.value if isinstance(following, ast.Expr) else None
        else:
            continue
        if name[0] != "_" and not (name in _FOR_THE_HOST and ".api." in kind.__module__):
            yield f"`{written}`", doc or ""


def _call(public):
    node = _tree(public.__init__ if inspect.isclass(public) else public)
    node.name, node.returns = public.__name__, None if inspect.isclass(public) else node.returns
    return _signature(node, bound=True)


def _signature(function, *, bound=False):
    arguments = ast.unparse(function.args).replace("=", " = ")
    if bound:
        arguments = re.sub(r"^(self|cls)\b(, )?", "", arguments)
    returns = f" -> {ast.unparse(function.returns)}" if function.returns else ""
    return f"{function.name}({arguments}){returns}"


def _tree(code):
    source = inspect.getsource(code)
    return ast.parse(textwrap.dedent(source)).body[0]


def _table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    cells = ([" ".join(cell.split()).replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


PAGES = {
    DOCS / "plugins" / "hooks.md": _hooks_page,
    DOCS / "plugins" / "widgets.md": _widgets_page,
    DOCS / "plugins" / "api.md": _api_page,
    DOCS / "plugins" / "testing.md": _testing_page,
    **{DOCS / "rules" / f"{name}.md": partial(_rule_page, name) for name in built_in_rules()},
}
