"""The ways in which a server fails: those that pass, and those that stop a run, each with the advice it should get."""

from tests.support.server import Drop, Fail, Say

NOW = {"Retry-After": "0"}


def error(status, message, headers=NOW, **fields):
    return Fail(status, {"error": {"message": message, **fields}}, headers)


PASSING = {
    "server error": error(503, "overloaded"),
    "rate limit": error(429, "slow down"),
    "error inside a 200": Fail(200, {"error": {"message": "provider fell over", "code": 502}}),
    "error as a string": Fail(200, {"error": "model crashed"}),
    "a web page": Fail(200, "<html>Welcome</html>"),
    "empty reply": Say("  \n"),
    "only reasoning": Say("<think>Let me see", "length"),
    "aborted": Say("Half", "insufficient_system_resource"),
    "dropped connection": Drop(),
}


FINAL = {
    "401": (error(401, "Incorrect API key: sk-secret"), "OPENAI_API_KEY"),
    "quota": (error(429, "You exceeded your quota", type="insufficient_quota"), "credit"),
    "402": (error(402, "Payment required"), "credit"),
    "quota inside a 200": (Fail(200, {"error": {"message": "No funds", "code": 402}}), "credit"),
    "long wait": (error(429, "later", {"Retry-After": "3600"}), "3,600 s"),
    "overflow": (error(400, "Too long", code="context_length_exceeded"), "SAGA_CONTEXT_WINDOW"),
    "overflow in words": (Fail(400, {"error": "input is greater than the context length"}), "SAGA_CONTEXT_WINDOW"),
    "refusal field": (Say("", refusal="I can't write that."), "story/outline.yaml"),
    "refusal in words": (Say("I'm sorry, but I can't assist with that request."), "story/outline.yaml"),
    "soft refusal": (Say("I'm not comfortable writing this scene. I'd be glad to help otherwise."), "--model"),
    "content filter": (Say("She", "content_filter"), "--model"),
}
