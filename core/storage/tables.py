"""The tables of `book.db`. A change here needs a migration, and a test compares the two."""

from sqlalchemy import JSON, Boolean, Column, Float, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()

meta = Table(
    "meta",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False, comment="JSON; in a JSON column, SQLite would turn a number into its own"),
)
UNFINISHED_WORK = ("run_goal", "stop_after_chapter", "mend_preview", "retcon_preview", "waiting_previews")
"""The keys of `meta` that hold what this machine has begun. They outlast a merge, but not going back."""

working_files = Table(
    "working_files",
    metadata,
    Column("path", Text, primary_key=True),
    Column("checksum", Text, comment="of what belongs there; null if the file should go"),
    Column("source", Text, comment="where the content store has that"),
    Column("replaces", JSON, nullable=False, comment="checksums of stored texts that it may hold until published"),
    Column("published", Boolean, nullable=False, index=True),
)

chapters = Table(
    "chapters",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("number", Integer, nullable=False, index=True),
    Column("title", Text, nullable=False),
    Column("target_length", Integer, nullable=False),
    Column("version", Integer, comment="the accepted version"),
    Column("attempt", Integer, nullable=False, comment="the attempt that is under way, or comes next"),
    Column("locked", Boolean, nullable=False),
    Column("stale", Boolean, nullable=False, comment="as the accepted version is"),
    Column("revision", Integer, nullable=False, index=True, comment="when it last took a version"),
    Column("former", JSON(none_as_null=True), comment="its version, and the outline, before its latest change"),
)

chapter_versions = Table(
    "chapter_versions",
    metadata,
    Column("chapter_id", Integer, primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("saved_at", Text, nullable=False),
    Column("record", JSON, nullable=False),
)

calls = Table(
    "calls",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("started_at", Text, nullable=False),
    Column("attempt", Text, nullable=False),
    Column("step", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("model", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("prompt_tokens", Integer, nullable=False),
    Column("cached_tokens", Integer, nullable=False),
    Column("reply_tokens", Integer, nullable=False),
    Column("estimated", Boolean, nullable=False),
    Column("cost", Float),
    Column("seconds", Float, nullable=False),
    Column("cache_write_tokens", Integer, nullable=False, server_default="0"),
    Column("thinking_tokens", Integer, nullable=False, server_default="0"),
    Column("cache_saving", Float, nullable=False, server_default="0"),
    Column("reserved", Float, comment="the most that it can have cost, if it did not end with the server's count"),
)

lore_entries = Table(
    "lore_entries",
    metadata,
    Column("place", Integer, primary_key=True, comment="the order in which entries were added"),
    Column("id", Text, nullable=False, index=True, unique=True),
    Column("type", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("aliases", JSON, nullable=False),
    Column("content_md", Text, nullable=False),
    Column("secrets_md", Text, nullable=False, comment="never selected for a prompt"),
    Column("triggers", JSON, nullable=False),
    Column("priority", Integer, nullable=False),
    Column("locked", Boolean, nullable=False),
    Column("from_chapter", Integer),
    Column("enabled", Boolean, nullable=False),
)

kg_proposals = Table(
    "kg_proposals",
    metadata,
    Column("id", Text, primary_key=True),
    Column("staged", Boolean, primary_key=True, comment="from a draft that is not accepted yet"),
    Column("chapter_id", Integer, nullable=False, index=True),
    Column("scene", Integer, nullable=False),
    Column("entity_type", Text, nullable=False),
    Column("entity_name", Text, nullable=False),
    Column("relation_type", Text, nullable=False),
    Column("target_type", Text),
    Column("target_entity", Text),
    Column("value", Text),
    Column("confidence", Float, nullable=False),
    Column("flashback", Boolean, nullable=False),
    Column("story_time", Text, nullable=False),
    Column("statement", Text, nullable=False, server_default="", comment="the fact in the model's own words"),
    Column("told", Text, nullable=False, server_default="narrated"),
    Column("told_by", Text, nullable=False, server_default="", comment="who claims, believes or dreams it"),
    Column("ends", JSON, nullable=False, server_default="[]", comment="the earlier facts that it ends"),
    Column("key", Text, nullable=False, server_default="", comment="what `ends` calls it, if it has been renamed"),
)

kg_evidence = Table(
    "kg_evidence",
    metadata,
    Column("id", Text, primary_key=True),
    Column("staged", Boolean, primary_key=True),
    Column("paragraph", Integer, nullable=False),
    Column("evidence_quote", Text, nullable=False),
    Column("reasons", JSON, nullable=False),
)

kg_decisions = Table(
    "kg_decisions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("batch", Integer, nullable=False, index=True, comment="decisions made together are undone together"),
    Column("fact_id", Text, nullable=False, index=True),
    Column("verdict", Text, nullable=False),
    Column("batch_id", Text, nullable=False, server_default="", comment="the same in every copy of the book"),
)

kg_author_facts = Table(
    "kg_author_facts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("chapter_id", Integer, nullable=False, index=True, comment="0 if it holds from the start"),
    Column("statement", JSON, nullable=False),
)

kg_scopes = Table(
    "kg_scopes",
    metadata,
    Column("chapter_id", Integer, primary_key=True),
    Column("revision", Integer, nullable=False, index=True, comment="when this chapter's facts last changed"),
)

kg_nodes = Table(
    "kg_nodes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("type", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("head", Text, nullable=False, index=True),
    Column("tail", Text, nullable=False, index=True),
)

kg_edges = Table(
    "kg_edges",
    metadata,
    Column("id", Text, primary_key=True),
    Column("chapter_id", Integer, nullable=False, index=True),
    Column("source", Text, nullable=False),
    Column("relation", Text, nullable=False),
    Column("target", Text),
    Column("value", Text),
    Column("position", Integer, nullable=False),
    Column("paragraph", Integer, nullable=False),
    Column("authority", Text, nullable=False),
    Column("quote", Text, nullable=False),
    Column("flashback", Boolean, nullable=False),
    Column("story_time", Text, nullable=False),
    Column("statement", Text, nullable=False, server_default="", comment="the fact in the model's own words"),
    Column("told", Text, nullable=False, server_default="narrated"),
    Column("told_by", Text, nullable=False, server_default="", comment="who claims, believes or dreams it"),
    Column("ends", JSON, nullable=False, server_default="[]", comment="the earlier facts that it ends"),
    Column("key", Text, nullable=False, server_default="", comment="what `ends` calls it, if it has been renamed"),
    Column("spelling", Text, nullable=False, server_default="", comment="its relation, if it is filed under another"),
    Index("ix_kg_edges_ending", "position", sqlite_where=text("ends != '[]'")),
    Index("ix_kg_edges_source", "source", "relation", "position"),
    Index("ix_kg_edges_pair", "source", "target"),
    Index("ix_kg_edges_target", "target", "relation", "position"),
)

continuity = Table(
    "continuity",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("record", JSON, nullable=False),
)
