"""The ways in which a command can fail. A failed command changes nothing."""

from collections.abc import Iterable
from difflib import get_close_matches


class CommandError(Exception):
    """A failure with a sentence for whoever sent the command."""

    code = "error"
    status = 500


class Malformed(CommandError):
    """The command could never work as it is written."""

    code = "malformed"
    status = 400


class Unauthorized(CommandError):
    """No seat has this token."""

    code = "unauthorized"
    status = 401


class Forbidden(CommandError):
    """This seat may not do that."""

    code = "forbidden"
    status = 403


class Refused(CommandError):
    """The rules do not allow it now. Say why in a player's words."""

    code = "refused"
    status = 409


class TooLate(Refused):
    """The moment that the command was meant for has passed."""

    code = "too-late"


class RuleFailed(Refused):
    """A rule raised something other than a refusal."""

    code = "rule-failed"


class TooLarge(CommandError):
    """The input is past a stated limit of size."""

    code = "too-large"
    status = 413


class TooFast(CommandError):
    """The sender is past a stated limit of rate."""

    code = "too-fast"
    status = 429


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return "; did you mean `x`?" for the nearest known word, or a full stop."""
    nearest = get_close_matches(word[:100], list(known), n=1)
    return f"; did you mean `{nearest[0]}`?" if nearest else "."
