"""Choose what a model is told about the book, within a token budget.

`sources.py` gathers all that a scene could be told, and `pack.py` fits it into the budget. `recall.py` searches earlier
prose, and `summaries.py` rolls up what is too far back to show.
"""
