"""What is typed stays with its chapter when the book is reordered under the editor."""

from tests.web.sample_book import imported, insert_a_chapter

MINE = "Mine, and not saved."


def edit_of(chapter):
    return {"id": chapter["id"], "text": f"{chapter['text']}\n{MINE}\n", "checksum": chapter["checksum"]}


def test_a_save_that_renumbers_the_book_answers_with_the_chapter_that_was_saved(api, book):
    imported(book)
    opened = api.get("/manuscript/chapters/2").json()
    insert_a_chapter(book)
    edit = edit_of(opened)
    del edit["id"]
    saved = api.put("/manuscript/chapters/2", json=edit).json()["chapter"]
    assert (saved["id"], saved["number"], MINE in saved["text"]) == (opened["id"], 3, True)


def test_an_id_finds_a_chapter_that_has_moved_and_a_save_to_one_that_is_gone_is_kept(api, book):
    imported(book)
    opened = api.get("/manuscript/chapters/2").json()
    insert_a_chapter(book)
    book.ok("sync", "--no-model")
    assert api.get("/manuscript/chapters/2", params={"id": opened["id"]}).json()["number"] == 3
    assert api.put("/manuscript/chapters/2", json=edit_of(opened)).is_success
    assert [MINE in book.chapter(number) for number in (2, 3)] == [False, True]

    refused = api.put("/manuscript/chapters/2", json={"id": 99, "text": "Homeless.", "checksum": ""})
    assert refused.status_code == 400
    assert book.read(refused.json()["detail"].split()[-1].rstrip(".")) == "Homeless."
