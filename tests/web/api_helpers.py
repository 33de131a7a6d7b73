"""Requests that several tests of the API make."""


def ok(response):
    assert response.is_success, response.text
    return response.json() if response.content else None


def save(api, number, addition):
    chapter = ok(api.get(f"/manuscript/chapters/{number}"))
    edit = {"text": f"{chapter['text']}\n{addition}\n", "checksum": chapter["checksum"]}
    return ok(api.put(f"/manuscript/chapters/{number}", json=edit))


def follow(api, until=lambda run: run["state"] != "running"):
    watched = api.get("/runs/current").json()
    while not until(watched["run"]):
        assert watched["run"]["state"] == "running", watched
        watched = api.get("/runs/current", params={"seen": watched["tick"]}).json()
    return watched["run"]


def perform(api, command, **details):
    assert api.post("/runs", json={"command": command, **details}).status_code == 202
    return follow(api)
