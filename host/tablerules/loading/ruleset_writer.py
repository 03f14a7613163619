"""Changing the rules in the GM's own file, and keeping what they wrote around them."""

import io
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import Struct
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from tablerules.api.errors import did_you_mean
from tablerules.api.fields import Rows, slug
from tablerules.engine.catalog import Catalog
from tablerules.loading.problems import LoadError
from tablerules.loading.rulesets import load_ruleset
from tablerules.loading.shipped import shipped_decks

_WIDTH = 4096


class RuleChange(Struct, forbid_unknown_fields=True):
    """What to change for one rule. An option of None is taken out; those not named are kept."""

    on: bool = True
    options: dict[str, Any] = {}


def copy_ruleset(shipped: Path, folder: Path) -> Path:
    """Copy a shipped ruleset into a folder, under a name that overwrites nothing."""
    folder.mkdir(exist_ok=True)
    names = (shipped.stem if n == 1 else f"{shipped.stem}.{n}" for n in count(1))
    copy = next(path for name in names if not (path := folder / f"{name}.yaml").exists())
    return shutil.copyfile(shipped, copy)


def write_changes(path: Path, changes: Mapping[str, RuleChange], catalog: Catalog) -> None:
    """Apply changes that came over the network, or raise `LoadError` and leave the file alone."""
    for name, change in changes.items():
        _refuse_paths(path, name, change, catalog)
    # Reports a file that is already broken, which could not be edited safely.
    load_ruleset(str(path), catalog)
    original = path.read_bytes().decode("utf-8-sig")
    try:
        text = changed_text(original.replace("\r\n", "\n"), changes)
    except YAMLError as error:
        fault = f"The file must be strict YAML to be changed from here: {error}"
        raise LoadError.at(path, None, fault) from None
    # Beside the original, so that the decks and rulesets which it names are found.
    handle, name = tempfile.mkstemp(".yaml", ".", path.parent)
    draft = Path(name)
    try:
        with open(handle, "w", encoding="utf-8", newline=_newline(original)) as file:  # noqa: PTH123
            file.write(text)
            file.flush()
            os.fsync(handle)
        load_ruleset(name, catalog)
        shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def changed_text(text: str, changes: Mapping[str, RuleChange]) -> str:
    """Return a ruleset's text with the changes made."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, _WIDTH
    indent = next((n for line in text.splitlines() if (n := _indent_of_data(line))), 2)
    yaml.indent(mapping=indent, sequence=indent + 2, offset=indent)
    document = yaml.load(text)
    if not document.get("rules"):
        document["rules"] = CommentedMap()
    for name, change in changes.items():
        _change_rule(*_entry_for(document["rules"], name), change)
    written = io.StringIO()
    yaml.dump(document, written)
    return "".join(f"{line}\n" for line in _keep_comments(text, written.getvalue()))


def _refuse_paths(path: Path, name: str, change: RuleChange, catalog: Catalog) -> None:
    known = catalog.rule(name).option_fields
    for option, value in change.options.items():
        if option not in known:
            fault = f"`{name}` has no option `{option}`{did_you_mean(option, known)}"
            raise LoadError.at(path, None, fault)
        names_rows = isinstance(known[option], Rows) and isinstance(value, str)
        if names_rows and value not in shipped_decks():
            fault = f"`{name}.{option}`: to use a file of your own, name it in {path} yourself."
            raise LoadError.at(path, None, fault)


def _entry_for(rules: Any, name: str) -> tuple[Any, Any]:
    """Return the mapping and key that have the last word on a rule, making them if need be."""
    if isinstance(rules, dict):
        return rules, _key_for(rules, name)
    for index, item in reversed(list(enumerate(rules))):
        if isinstance(item, dict) and _key_for(item, name) in item:
            return item, _key_for(item, name)
        if isinstance(item, str) and slug(item) == name:
            rules[index] = CommentedMap()
            return rules[index], item
    rules.append(CommentedMap())
    return rules[-1], name


def _key_for(mapping: Mapping[Any, Any], name: str) -> Any:
    """Return the key as the GM spelt it."""
    return next((key for key in reversed(list(mapping)) if slug(str(key)) == slug(name)), name)


def _change_rule(rules: Any, key: Any, change: RuleChange) -> None:
    options = rules[key] if isinstance(rules.get(key), dict) else CommentedMap()
    for option, value in change.options.items():
        spelt = _key_for(options, option)
        if value is None and spelt in options:
            del options[spelt]
        else:
            # A null overrides what an extended ruleset gave.
            options[spelt] = _on_one_line(value)
    rules[key] = (options or "on") if change.on else "off"


def _on_one_line(value: Any) -> Any:
    if not isinstance(value, dict | list):
        return value
    node = CommentedMap(value) if isinstance(value, dict) else CommentedSeq(value)
    node.fa.set_flow_style()
    return node


def _keep_comments(old_text: str, new_text: str) -> list[str]:
    """ruamel drops the comments of whatever is removed, and appends below the following ones."""
    old, new = old_text.splitlines(), new_text.splitlines()
    lines: list[str] = []
    for kind, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        place = len(lines)
        while kind == "insert" and place and _is_remark(lines[place - 1]):
            place -= 1
        lines[place:place] = new[k:m]
        if kind != "equal":
            lines += _lost(old[i:j], new[k:m], new_text)
    return lines


def _lost(removed: list[str], added: list[str], new_text: str) -> Iterator[str]:
    """Yield, as comments, the removed lines that were not just given a new value."""
    keys = {_key_of(line) for line in added}
    for line in removed:
        _, mark, comment = line.partition(" #")
        if _is_remark(line):
            yield line
        elif _key_of(line) not in keys or mark + comment not in new_text:
            yield f"{' ' * _indent_of_data(line)}# {line.lstrip()}"


def _key_of(line: str) -> str:
    return line.partition(":")[0].partition("#")[0].strip()


def _is_remark(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def _indent_of_data(line: str) -> int:
    return 0 if _is_remark(line) else len(line) - len(line.lstrip())


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
