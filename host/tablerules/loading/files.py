"""A file's name and bytes, whether it came from the disk or over the network."""

from dataclasses import dataclass
from pathlib import Path, PurePath

from bs4.dammit import UnicodeDammit

from tablerules.loading.limits import MOST_BYTES
from tablerules.loading.problems import LoadError, PastLimit

# Tried in this order, after any byte-order mark. A few names are too little evidence for a
# statistical detector, which takes many such files for some other code page.
_ENCODINGS = ["utf-8", "windows-1252"]


@dataclass(frozen=True)
class File:
    name: str
    content: bytes

    def __post_init__(self) -> None:
        self.limit(len(self.content), MOST_BYTES, "bytes")

    @classmethod
    def read(cls, path: Path) -> "File":
        try:
            with path.open("rb") as stream:
                return cls(str(path), stream.read(MOST_BYTES + 1))
        except OSError as error:
            raise LoadError.at(path, None, f"cannot be read: {error.strerror}.") from None

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.casefold()

    def text(self) -> str:
        text = UnicodeDammit(self.content, user_encodings=_ENCODINGS).unicode_markup
        if text is None or "\0" in text:
            message = "has bytes that are not text, such as NUL; save it as UTF-8."
            raise LoadError.at(self.name, None, message)
        return text

    def limit(self, count: int, most: int, things: str) -> None:
        if count > most:
            raise PastLimit.at(self.name, None, f"has more than the limit of {most:,} {things}.")
