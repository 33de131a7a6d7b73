"""One module for each thing that an author does.

Every front end calls these. An operation checks its input, calls the rooms below, and shapes the result.
"""
