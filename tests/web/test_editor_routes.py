"""Find and replace across the book, and names in the text, through the API."""

from core.operations.find_replace import MAX_MATCHES
from tests.web.api_helpers import ok, save
from tests.web.sample_book import imported

MARA = {"find": "Mara Voss", "replacement": "Mara Lind"}


def everything(found):
    return [
        {"id": each["id"], "checksum": each["checksum"], "matches": list(range(len(each["matches"])))}
        for each in found["chapters"]
    ]


def test_a_replacement_is_refused_whole_if_a_chapter_is_locked_has_changed_or_would_be_harmed(api, book):
    imported(book)
    request = MARA | {"chapters": everything(ok(api.post("/manuscript/find", json=MARA)))}
    first = book.chapter(1)

    harmful = api.post("/manuscript/replace", json=request | {"replacement": "<!--"})
    book.ok("lock", 3)
    locked = api.post("/manuscript/replace", json=request)
    save(api, 2, "Mara Voss left.")
    changed = api.post("/manuscript/replace", json=request)

    assert "never closed" in harmful.json()["detail"]
    assert "Chapter 3 is locked" in locked.json()["detail"]
    assert (changed.status_code, changed.json()["detail"][:21]) == (409, "Chapter 2 has changed")
    assert book.chapter(1) == first
    assert "500 characters" in api.post("/manuscript/find", json={"find": "x" * 501}).json()["detail"]


def test_a_search_stops_at_its_limit_and_counts_offsets_as_a_browser_does(api, book):
    imported(book, "# Chapter 1\n\n🐈 " + "zq " * (MAX_MATCHES + 1) + "\n")

    found = ok(api.post("/manuscript/find", json={"find": "zq"}))

    assert (found["count"], found["has_more"]) == (MAX_MATCHES, True)
    assert found["chapters"][0]["matches"][0]["span"]["from"] == book.chapter(1).index("zq") + 1


def test_names_are_found_in_chinese_by_their_aliases_and_only_once_they_are_known(api, book):
    imported(book, "# 第一章\n\n苏棠回到了码头。\n\n* * *\n\n夜里起了风。\n\n# 第二章\n\n灯塔熄了。\n")
    book.ok("canon", "add", "苏棠", "occupation", "船长", "--at", "1:1")
    book.ok("canon", "merge", "小棠", "苏棠", "--at", "1:1")
    book.ok("lore", "add", "码头", "--type", "location", "--content", "很旧。", "--secrets", "有暗道。")
    book.ok("lore", "add", "灯塔", "--from-chapter", 2)
    text = book.chapter(1).replace("苏棠回", "小棠看见灯塔。\n\n* * *\n\n苏棠回") + "小棠走了。"

    names = ok(api.post("/editor/chapters/1/names", json={"text": text}))
    harbour = ok(api.get("/editor/chapters/1/known", params={"scene": 1, "type": "Location", "name": "码头"}))

    assert [(text[each["from"] : each["to"]], each["name"], each["scene"]) for each in names] == [
        ("小棠", "苏棠", 0),
        ("苏棠", "苏棠", 1),
        ("码头", "码头", 1),
        ("小棠", "苏棠", 2),
    ]
    assert harbour == {"aliases": [], "role": "", "gist": "很旧。", "facts": [], "has_more": False}
