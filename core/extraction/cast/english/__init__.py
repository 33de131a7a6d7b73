"""Find the cast of a book in English. `pipeline.find_english_cast` lists the steps.

1. `name_scan` finds what may be names, and counts what the words around them say.
2. `name_variants` keeps those that are people's, and `cooccurrence` counts how each pair is used together.
3. The `match_` modules join the variants into `name_groups`, one for each person.
"""
