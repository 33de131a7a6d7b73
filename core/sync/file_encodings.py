"""Convert the author's files to UTF-8 from an encoding that the author named. None is ever guessed."""

from pathlib import Path

from core.errors import InputError
from core.progress import Progress
from core.project import Project
from core.storage.files import MAX_TEXT_BYTES, read_user_bytes, require_encoding, write_atomically
from core.text.decoding import decode_named, decode_unicode, sample_beyond_ascii


def convert_to_unicode(project: Project, progress: Progress, encoding: str) -> None:
    """Rewrite each chapter or story file that is not Unicode, or none if one is not in `encoding`.

    The bytes that it had are kept, since the name may be the wrong one.
    """
    require_encoding(encoding)
    files = project.working_files
    with files.edit_lock:
        # A scene plan and new front matter are read without being tracked.
        story = (path for path in files.list_folder("story") if path.endswith((".yaml", "_matter.md")))
        paths = sorted(path for path in {*files.edited(), *story} if "/." not in path)
        saved = {path: read_user_bytes(project.root / path, MAX_TEXT_BYTES) for path in paths}
        texts = {path: _decode(path, data, encoding) for path, data in saved.items() if not _is_unicode(data)}
        for path, text in texts.items():
            kept = project.content.save_binary(saved[path], "set_aside", f"{Path(path).stem.lower()}_bytes")
            write_atomically(project.root / path, text.encode())
            progress.notice(
                f'{path} was read as {encoding}, and is now in UTF-8. If "{sample_beyond_ascii(text)}" looks wrong, '
                f"copy {kept['path']} over it and name another encoding."
            )


def _is_unicode(data: bytes) -> bool:
    try:
        decode_unicode(data)
    except ValueError:
        return False
    return True


def _decode(path: str, data: bytes, encoding: str) -> str:
    try:
        return decode_named(data, encoding)
    except ValueError as error:
        raise InputError(
            f"{path} is not text in {encoding} either. Nothing was changed. Name another encoding, or save the file "
            "as UTF-8 in your editor."
        ) from error
