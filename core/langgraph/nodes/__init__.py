"""The steps of a chapter. Each loads refs, calls one function, saves, and returns the changed keys."""
