"""Keeps the classes that Java loads in an archive in the user's cache, from which later processes start sooner."""

from __future__ import annotations

import os
import time
import zlib
from pathlib import Path

#: A list this old belongs to a process that was killed, or to an archive that could not be made.
_SECONDS_UNTIL_RETRY = 3600


class ClassArchive:
    """The archive for these files as they are now, and these settings. Without a cache to write in, it does nothing."""

    def __init__(self, files: list[str], settings: list[str]) -> None:
        #: What to tell Java.
        self.options: list[str] = []
        #: Where this process lists its classes, if it is the one that is to have the archive made.
        self.listing: Path | None = None
        try:
            versions = [(file, os.stat(file).st_mtime_ns, os.stat(file).st_size) for file in files]
            self.stem = _folder() / f"{zlib.crc32(ascii((versions, settings)).encode()):08x}"
            # Java crashes on an archive that was cut short, so each has its size in its name.
            for path in self.stem.parent.glob(f"{self.stem.name}-*.jsa"):
                if path.name == f"{self.stem.name}-{path.stat().st_size}.jsa":
                    self.options = [f"-XX:SharedArchiveFile={path}"]
                else:
                    path.unlink()
            if not self.options:
                self.listing = _claimed(self.stem.with_suffix(".list"))
                self.options = [f"-XX:DumpLoadedClassList={self.listing}"]
        except (OSError, RuntimeError):
            pass


def _folder() -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    folder = Path(cache, "wisard4j", "classes").absolute()
    if not str(folder).isascii():
        raise OSError("Java's options cannot name it everywhere")
    folder.mkdir(0o700, parents=True, exist_ok=True)
    # An archive is code, so it must be this user's own.
    if hasattr(os, "geteuid") and folder.stat().st_uid != os.geteuid():
        raise PermissionError(folder)
    return folder


def _claimed(listing: Path) -> Path:
    """Creates the file, which only one of several processes can."""
    if listing.exists() and time.time() - listing.stat().st_mtime > _SECONDS_UNTIL_RETRY:
        listing.unlink()
    listing.touch(exist_ok=False)
    return listing
