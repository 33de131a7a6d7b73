"""Add the continuity records, and the columns for free-form facts and for the cost of caching."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "continuity",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("record", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("kind", "key"),
    )
    for table in ("kg_proposals", "kg_edges"):
        op.add_column(table, sa.Column("statement", sa.Text(), nullable=False, server_default=""))
        op.add_column(table, sa.Column("told", sa.Text(), nullable=False, server_default="narrated"))
        op.add_column(table, sa.Column("told_by", sa.Text(), nullable=False, server_default=""))
        op.add_column(table, sa.Column("ends", sa.JSON(), nullable=False, server_default="[]"))
        op.add_column(table, sa.Column("key", sa.Text(), nullable=False, server_default=""))
    op.add_column("kg_edges", sa.Column("spelling", sa.Text(), nullable=False, server_default=""))
    op.create_index("ix_kg_edges_ending", "kg_edges", ["position"], sqlite_where=sa.text("ends != '[]'"))
    op.add_column("calls", sa.Column("cache_write_tokens", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("calls", sa.Column("thinking_tokens", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("calls", sa.Column("cache_saving", sa.Float(), nullable=False, server_default="0"))
    op.add_column("calls", sa.Column("reserved", sa.Float(), nullable=True))
    op.add_column("kg_decisions", sa.Column("batch_id", sa.Text(), nullable=False, server_default=""))
    op.execute("UPDATE kg_decisions SET batch_id = batch")
