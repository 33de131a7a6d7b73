"""One module for each thing that an author does.

Every front end calls these, on a book from `open_book`. An operation checks its input, calls the rooms below,
and shapes the result.
"""
