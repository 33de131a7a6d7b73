"""Calls to language models. Start at `model.Model`, which is what the other packages use.

A request passes through these modules, in order:

- `asker` renders a template into a `messages.Question`. `book_prompts` finds the template, and an author's runs
  in `prompt_sandbox`.
- `model` returns the stored reply, if this question has one.
- `structured` asks for JSON that fits one of the `reply_schemas`. Prose skips this step.
- `client` retries, and has `usage` enforce the caps and log the call.
- `parameters` chooses what the request says besides its messages, with `sampling` and `effort`.
- `prompt_cache` marks what to cache.
- `transport` sends one HTTP request, or `anthropic_transport` does. `failures` says what its error means.
- `spending` reads its usage, and `prices` says what that costs.
- `clean_reply` strips what the model put around its answer, and `json_reply` reads and repairs JSON.

`pool` makes the models of a run, from the `endpoints` that the settings name and the `presets` of known servers.
`connections` decides which go through a proxy. `local` runs a model on this machine, or finds one that is running.
"""
