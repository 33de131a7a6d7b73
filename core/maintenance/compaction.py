"""Saves space in the content store by gzipping files and hard-linking duplicates.

Every ref stays valid, and a kill at any point leaves each file readable.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from core.storage.compression import GZIP, PLAIN_TYPES, POINTER, SMALLEST_SHARED, gzip_bytes
from core.storage.content import ContentManager
from core.storage.files import replace_file, staged_file, staged_link, sync_folder, write_atomically
from core.storage.refs import type_of

_WORTH_PACKING = 1024


@dataclass
class Compactor:
    """Compacts files, and counts those `compressed`, those `shared` and the bytes `saved`."""

    content: ContentManager
    dry_run: bool = False
    compressed: int = 0
    shared: int = 0
    saved: int = 0

    def compact(self, checksums: Mapping[str, str], compressible: Callable[[str, int], bool]) -> None:
        """Compress and share these files, which the caller has just verified.

        `checksums` is by path. `compressible` takes a path and its size.
        """
        targets = {twin for path in checksums if (twin := self.content.points_to(path))}
        twins: dict[tuple[str, bool], list[tuple[str, Path]]] = defaultdict(list)
        for path, digest in checksums.items():
            for file in self.content.files_of(path)[:1]:
                if file.suffix != POINTER:
                    packed = file.suffix == GZIP or (
                        compressible(path, size := file.stat().st_size) and size >= _WORTH_PACKING
                    )
                    twins[digest, packed].append((path, file))
        for (digest, packed), group in twins.items():
            # The newest leads, so that no file comes to seem older than it is.
            group.sort(key=lambda each: (each[0] in targets, each[1].stat().st_mtime), reverse=True)
            seen: set[int] = set()
            if packed:
                group = [(path, self._compress(path, file, digest, seen)) for path, file in group]
            (first_path, first), *others = group
            for path, file in others:
                if file.suffix == first.suffix or GZIP not in (file.suffix, first.suffix):
                    self._share(first, file, None if path in targets or type_of(path) in PLAIN_TYPES else first_path)

    def _compress(self, path: str, file: Path, digest: str, seen: set[int]) -> Path:
        if file.suffix == GZIP:
            return file
        was, packed, target = file.stat(), gzip_bytes(self.content.read(path, digest)), Path(f"{file}{GZIP}")
        if len(packed) > 0.9 * was.st_size:
            return file
        self.compressed += 1
        self.saved += (was.st_ino not in seen) * (was.st_size - len(packed))
        seen.add(was.st_ino)
        if self.dry_run:
            return file
        with staged_file(file.parent, packed) as temporary:
            os.utime(temporary, (was.st_atime, was.st_mtime))
            replace_file(temporary, target)
        sync_folder(file.parent)
        with self.content.exclusive():
            file.unlink()
        return target

    def _share(self, first: Path, file: Path, pointer: str | None) -> None:
        """Replace `file` with a link to `first`, or with a pointer to the path `pointer` if the disk has no links."""
        size = file.stat().st_size
        if size < SMALLEST_SHARED or file.samefile(first) or file.read_bytes() != first.read_bytes():
            return
        if not self.dry_run:
            with staged_link(first, file.parent) as link:
                if link:
                    replace_file(link, file)
                elif pointer:
                    write_atomically(Path(f"{str(file).removesuffix(GZIP)}{POINTER}"), f"{pointer}\n".encode())
                    with self.content.exclusive():
                        file.unlink()
                else:
                    return
        self.shared += 1
        self.saved += size
