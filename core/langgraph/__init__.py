"""The graphs that plan a book and write its chapters, and their checkpoints.

Start at `workflow.py`, which draws both graphs. `runner.py` runs and resumes them, and `nodes/` has their steps.
"""
