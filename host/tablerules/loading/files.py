"""A file's name and bytes, whether it came from the disk or over the network."""

from dataclasses import dataclass
from pathlib import Path, PurePath

from charset_normalizer import from_bytes

from tablerules.loading.limits import MOST_BYTES
from tablerules.loading.problems import LoadError, PastLimit

# A short list of names is too little evidence to choose among all code pages: given them all,
# the library reads most such Windows-1252 files as something else.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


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
        decoded = from_bytes(
            self.content, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False
        ).best()
        if decoded is None:
            raise LoadError.at(self.name, None, "is not readable text; save it as UTF-8.")
        return str(decoded)

    def limit(self, count: int, most: int, things: str) -> None:
        if count > most:
            raise PastLimit.at(self.name, None, f"has more than the limit of {most:,} {things}.")
