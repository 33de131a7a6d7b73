"""The canon: what is true in the story, from when, and on whose word.

Start at `canon.Canon`, which keeps a book's graph in step with its stored facts.

- Stored facts: `fact_store` has the SQL, `decisions` the author's verdicts, `entity_decisions` their changes of type
  and deletions, and `confidence` the ratings that approve a fact or send it for review.
- The graph: `graph.GraphService` answers questions as of a position, over a `graph_adapter` (`sqlite_graph` or
  `neo4j_graph`). `graph_export` writes it as JSON or GraphML.
- Reasoning about facts: `fact_validity` says which still hold, `relevance` which matter to a scene, `values` whether
  two values agree, and `evidence` where a fact's quote is.
- Names: `name_forms` takes names apart and compares them, and `name_index` finds who a name in the text stands for.
"""
