"""Serve a book to the author's own assistant, over the Model Context Protocol.

Like the other front ends, it only calls operations. None that it calls changes the current text or reaches a model.
"""
