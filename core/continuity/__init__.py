"""Find what in a book conflicts with the rest of it.

A model reads the prose, and code proves each conflict with two quotes that it has located. `reader.py` reads a chapter
against what came before, and `sweep.py` looks for what an edit broke. `service.py` tells what was found, without a
model. `thread_reading.py` asks about planned clues and secrets, `thread_tracking.py` tells how they stand, and
`secret_screen.py` keeps them from the writer. `retcon_search.py` looks for what a statement would make untrue.
`checks/` has the checks that need no model.
"""
