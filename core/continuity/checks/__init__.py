"""The checks that need no model. Each is a pure function from a `CheckInput` to findings.

To add one, write `check(book: CheckInput)` in a new file here, as `setting.py` does, and list it in `CHECKS` in
`run_checks.py`. It then runs on every draft and in `saga check`. A finding of severity `error` is rewritten by the
model, so give that only for what code can prove.
"""
