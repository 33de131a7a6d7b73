"""Telling whether two books, or two folders, are the same."""


def essence(book):
    """What an author would miss, as SAGA gives it out."""
    with book.open() as project:
        versions = [version for slot in project.chapters.slots() for version, _ in project.chapters.versions(slot.id)]
        prose = [(project.content.load_text(v.refs["draft_ref"]), project.chapters.read(v, 1).length) for v in versions]
        current = [slot.version for slot in project.chapters.slots()]
        return prose, current, project.story.load(), book.facts(), book.json("lore", "list")


def files(folder):
    """Every file's bytes, by its path in the folder."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
