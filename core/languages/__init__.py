"""Word lists, one folder for each language. This room imports nothing but `core.text`.

To add a language, make a folder beside `en` and `zh` with the lists that you need, each shaped like its namesake there,
and import each where it is used: nothing is found automatically, and a model needs none of them to write or read a
book. `headings` finds chapters on import, and is joined in `languages.headings`; `formats.importing` and
`formats.planning_notes` also import it directly. `numerals` is picked up in `languages.numerals`, `day_times` in
`story.card_time`, `bible_labels` in `formats.exporting.bible`, `fact_words` in `knowledge.values` and
`extraction.proposals`, and `titles` and `given_names` in `knowledge.name_forms`. Finding the cast without a model takes
code as well as `cast_words`: write a finder like `extraction.cast.chinese`, and choose it in `extraction.cast.finder`.
`dates`, `stock_phrases` and `narration` are used by the checks in `continuity.checks`, which also read
`languages.function_words`. `scene_cast_words`, `tenses`, `common_verbs` and `plurals` exist only for English.
"""
