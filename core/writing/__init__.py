"""Ask a model to plan and write.

`book_plan.py` and `thread_planning.py` plan the book, `chapter_plan.py` a chapter, and `scene_writer.py` writes a
scene. The prompts are in `prompts/`, and `core/langgraph/workflow.py` puts these steps in order.
"""
