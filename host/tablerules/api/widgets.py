"""The closed set of things that a rule can show. One renderer draws them everywhere."""

from enum import Enum
from typing import Any, Literal

from msgspec import Struct, field

from tablerules.api.combatants import Combatant, mention
from tablerules.api.slots import Slot


class Audience(Enum):
    """Who may see something. The GM always may."""

    GM = "gm"
    OWNER = "owner"
    """The player of the combatant that the widget is on."""
    EVERYONE = "everyone"


class Widget(Struct, kw_only=True):
    """What all widgets share. The view lists one as `RULE.KEY`."""

    on: Combatant | Slot | None = None
    """None for the table itself."""
    audience: Audience = Audience.GM

    def body(self, rule: str) -> tuple[str, dict[str, Any]]:
        """Return the widget's key and its form on the wire."""
        raise NotImplementedError


class Text(Widget):
    """A line of text, with an optional `value` for programs."""

    key: str
    label: str
    text: str
    value: Any = None

    def body(self, rule: str) -> tuple[str, dict[str, Any]]:
        value = self.text if self.value is None else self.value
        return self.key, {"type": "text", "label": self.label, "value": value, "text": self.text}


class Badge(Widget):
    """A short state, such as "Prone" or "+2"."""

    key: str
    label: str
    text: str
    tone: Literal["plain", "good", "warning", "bad"] = "plain"

    def body(self, rule: str) -> tuple[str, dict[str, Any]]:
        return self.key, {
            "type": "badge",
            "label": self.label,
            "value": self.text,
            "text": self.text,
            "tone": self.tone,
        }


class Counter(Widget):
    """A number, perhaps out of a maximum."""

    key: str
    label: str
    value: int
    most: int | None = None
    text: str | None = None
    """Shown in place of the number."""

    def body(self, rule: str) -> tuple[str, dict[str, Any]]:
        number = str(self.value) if self.most is None else f"{self.value}/{self.most}"
        return self.key, {
            "type": "counter",
            "label": self.label,
            "value": self.value,
            "text": self.text or number,
            "max": self.most,
        }


class CardAction(Struct):
    """A command to run on chosen cards: `argument` gets the id of one, or a list of `pick` ids."""

    label: str
    verb: str
    argument: str
    pick: int = 1


class Cards(Widget):
    """One card or a list: each a code such as `KC`, or a mapping `{id, title, text, when}`."""

    key: str
    label: str
    value: Any
    text: str
    actions: tuple[CardAction, ...] = ()

    def body(self, rule: str) -> tuple[str, dict[str, Any]]:
        body = {"type": "cards", "label": self.label, "value": self.value, "text": self.text}
        if self.actions:
            body["actions"] = [
                {"label": a.label, "do": f"{rule}.{a.verb}", "argument": a.argument, "pick": a.pick}
                for a in self.actions
            ]
        return self.key, body


class Names(Widget):
    """Combatants, by id. Each seat gets those that it can see, sorted by the names it knows."""

    key: str
    label: str
    ids: list[str]
    face_down: bool = False
    """Draw them as a deck that is still to be turned over."""

    def body(self, rule: str) -> tuple[str, dict[str, Any]]:
        return self.key, {
            "type": "names",
            "label": self.label,
            "value": self.ids,
            "text": mention(self.ids),
            "face_down": self.face_down,
        }


class Button(Widget):
    """Runs one of the rule's commands. Arguments that are not given here are asked for in a form.

    On a combatant, `who` is filled in.
    """

    key: str
    label: str
    verb: str
    args: dict[str, Any] = field(default_factory=dict)
    enabled: bool = True
    prominent: bool = False
    """Draw it large, for something to be pressed in a hurry."""

    def body(self, rule: str) -> tuple[str, dict[str, Any]]:
        who = {"who": self.on.id} if isinstance(self.on, Combatant) else {}
        return self.key, {
            "type": "button",
            "label": self.label,
            "value": {"do": f"{rule}.{self.verb}", "args": who | self.args},
            "text": self.label,
            "enabled": self.enabled,
            "prominent": self.prominent,
        }
