"""All that the app needs to keep games: files for the server, IndexedDB for the site."""

from typing import Protocol


class Storage(Protocol):
    """Bytes by name. A failure raises KnobelError."""

    def listing(self) -> dict[str, float]:
        """Each name with the Unix time at which it was written, the latest first."""

    def read(self, name: str) -> bytes | None: ...

    def write(self, name: str, content: bytes, *, replacing: bytes | None) -> None:
        """Raises ChangedElsewhereError unless `replacing` is what is stored now."""

    def delete(self, name: str) -> None: ...


class Store:
    """The base of what handlers ask for in order to reach the storage."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
