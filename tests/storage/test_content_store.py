"""The content store, as programs use it."""

import hashlib
import multiprocessing
import shutil
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.langgraph import content_manager
from core.langgraph.content_manager import ContentIntegrityError, ContentManager, VersionConflictError

READERS = {
    "get_draft_text": ("draft_ref", "Prose.\r\n李明"),
    "get_hybrid_context": ("hybrid_context_ref", "Context."),
    "get_scene_drafts": ("scene_drafts_ref", ["One.", "Two."]),
    "get_previous_summaries": ("summaries_ref", ["First.", "Second."]),
    "get_character_sheets": ("character_sheets_ref", [{"name": "Mara"}]),
    "get_global_outline": ("global_outline_ref", [{"title": "Act"}]),
    "get_act_outlines": ("act_outlines_ref", [{"id": 1}]),
    "get_chapter_outlines": ("chapter_outlines_ref", {"chapter_1": {"scenes": []}}),
    "get_chapter_plan": ("chapter_plan_ref", [{"id": "1.1"}]),
    "get_extracted_entities": ("extracted_entities_ref", [{"name": "Tom"}]),
    "get_extracted_relationships": ("extracted_relationships_ref", [{"value": "dead"}]),
}


@pytest.fixture
def store(tmp_path):
    return ContentManager(tmp_path / "book")


def test_a_save_gives_a_readable_file_and_a_relative_ref(store, tmp_path):
    ref = store.save_text("Héllo", "draft", "chapter_1", version=1)

    assert ref == {
        "path": ".saga/content/draft/chapter_1_v1.txt",
        "content_type": "draft",
        "version": 1,
        "size_bytes": 6,
        "checksum": hashlib.sha256("Héllo".encode()).hexdigest(),
    }
    assert [path.name for path in (tmp_path / "book/.saga/content/draft").iterdir()] == ["chapter_1_v1.txt"]
    (tmp_path / "book").rename(tmp_path / "moved")
    assert ContentManager(str(tmp_path / "moved")).load_text(ref) == "Héllo"
    assert not store.exists(ref)


def test_each_kind_comes_back_as_it_went_in(store):
    assert store.load_json(store.save_json({"a": [1, None, "明"]}, "plan", "x")) == {"a": [1, None, "明"]}
    assert store.load_binary(store.save_binary(b"\0\xff", "embedding", "x")) == b"\0\xff"
    assert store.load_list_of_texts(store.save_list_of_texts(["a\n", ""], "scenes", "x")) == ["a\n", ""]
    assert store.load_text(store.save_text("", "draft", "x")) == ""


def test_versions_are_never_rewritten(store):
    assert store.get_latest_version("draft", "a") == 0
    first = store.save_text("one", "draft", "a")
    assert store.save_text("one", "draft", "a") == store.save_text("one", "draft", "a", version=1) == first
    with pytest.raises(VersionConflictError):
        store.save_text("other", "draft", "a", version=1)
    with pytest.raises(VersionConflictError):
        store.save_json("one", "draft", "a", version=1)

    store.save_text("ten", "draft", "a", version=10)
    store.save_text("another identifier", "draft", "a_v99")
    assert store.save_text("one", "draft", "a")["version"] == 11
    assert store.load_text(first) == "one"


def test_a_number_is_not_given_out_again_when_its_file_or_the_catalog_is_lost(store):
    refs = [store.save_text(text, "draft", "a") for text in ("one", "two")]
    (store.project_dir / refs[1]["path"]).unlink()
    assert ContentManager(store.project_dir).save_text("three", "draft", "a")["version"] == 3

    (store.project_dir / ".saga/checksums.txt").unlink()
    assert ContentManager(store.project_dir).save_text("four", "draft", "a")["version"] == 4
    assert store.get_latest_version("draft", "a") == 4


@pytest.mark.parametrize("version", [0, -1, "1", 1.5, True])
def test_a_version_is_a_positive_whole_number(store, version):
    with pytest.raises(ValueError, match="whole number"):
        store.save_text("x", "draft", "a", version=version)


def save_many(root, writer):
    with ThreadPoolExecutor(3) as pool:
        texts = [f"{writer}-{number}" for number in range(9)]
        return list(pool.map(lambda text: (text, ContentManager(root).save_text(text, "draft", "a")), texts))


@pytest.mark.slow
def test_threads_and_processes_each_get_a_version_of_their_own(store):
    with ProcessPoolExecutor(3, multiprocessing.get_context("spawn")) as pool:
        saved = [pair for batch in pool.map(save_many, [store.project_dir] * 3, "xyz") for pair in batch]

    assert sorted(ref["version"] for _, ref in saved) == list(range(1, 28))
    assert all(store.load_text(ref) == text for text, ref in saved)


NAMES = st.one_of(st.text("aA./\\%_v1 \0", min_size=1, max_size=6), st.text(min_size=1, max_size=8))


@pytest.mark.slow
@given(st.sets(st.tuples(NAMES, NAMES), min_size=2, max_size=4))
def test_no_name_leaves_the_store_or_shares_a_file(tmp_path_factory, names):
    store = ContentManager(tmp_path_factory.mktemp("store"))
    refs = [store.save_text(repr(pair), *pair, version=1) for pair in names]

    assert len({ref["path"].casefold() for ref in refs}) == len(names)
    for ref in refs:
        assert (store.project_dir / ref["path"]).resolve().parent.parent == store.project_dir / ".saga/content"


def test_a_store_long_in_use_numbers_and_shares_as_a_new_one_does(store):
    refs = [store.save_text(f"{name} {n}. " * 80, "draft", name) for n in range(8) for name in ("a", "a_v1", "ab")]
    (store.project_dir / refs[-3]["path"]).unlink()
    other = ContentManager(store.project_dir)
    other.update_catalog({refs[-3]["path"]: None})

    for _ in range(20):
        assert [store.get_latest_version("draft", name) for name in ("a", "a_v1", "b")] == [8, 8, 0]
    added = other.save_text("Added. " * 80, "draft", "b")
    twin = store.save_text("Added. " * 80, "notes", "b")
    assert (store.project_dir / twin["path"]).samefile(store.project_dir / added["path"])
    assert store.save_text("New.", "draft", "a")["version"] == 9
    assert store.listed_checksums() == ContentManager(store.project_dir).listed_checksums()


def test_a_store_that_is_opened_again_sees_that_another_took_its_place(tmp_path):
    """Their catalogs differ only in the first line and in length."""
    for name, others in (("here", "pqrs"), ("there", "pqrst")):
        store = ContentManager(tmp_path / name)
        ref = store.save_text(name, "draft", "first")
        for other in others:
            store.save_text("same", "draft", other)
    ContentManager(tmp_path / "here").listed_checksums()
    shutil.copytree(tmp_path / "there", tmp_path / "here", dirs_exist_ok=True)
    assert ContentManager(tmp_path / "here").listed_checksums()[ref["path"]] == ref["checksum"]


def test_no_ref_or_link_leads_out_of_the_store(store, tmp_path):
    ref = store.save_text("secret", "draft", "a")
    (tmp_path / "outside.txt").write_text("secret")
    (store.project_dir / ".saga/content/linked").symlink_to(tmp_path)

    for path in ("../outside.txt", str(tmp_path / "outside.txt"), ".saga/content/linked/outside.txt"):
        with pytest.raises(ValueError, match="leads out"):
            store.load_text({**ref, "path": path})
    with pytest.raises(ValueError, match="leads out"):
        store.save_text("x", "linked", "a")


@pytest.mark.parametrize("reader", READERS)
def test_readers(store, reader):
    read, (key, value) = getattr(content_manager, reader), READERS[reader]
    ref = (store.save_text if isinstance(value, str) else store.save_json)(value, "kind", "chapter_1")
    path = store.project_dir / ref["path"]

    assert not read({}, store)
    assert not read({key: None}, store)
    assert read({key: ref}, store) == value
    path.write_bytes(path.read_bytes() + b" ")
    with pytest.raises(ContentIntegrityError):
        read({key: ref}, store)
    path.unlink()
    with pytest.raises(FileNotFoundError):
        read({key: ref}, store)
