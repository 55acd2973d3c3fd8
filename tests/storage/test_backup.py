import pytest
from sqlalchemy import Column, ForeignKey, MetaData, Table, Text, insert, select

from hemloch.storage import backup, schema
from hemloch.storage.connection import file_url, open_engine, parse_url, reading, writing

MATCH = {
    "game": "hemloch", "mode": "remote", "status": "waiting", "seq": 0, "rev": 1, "public": False,
    "orange": "", "blue": "", "search": "", "created_at": 0, "updated_at": 0,
}  # fmt: skip
# Each row is its id, and what its foreign keys hold.
ROWS = {
    "clubs": [("p1",)],
    "seats": [("s1", "m1", "p1"), ("s2", "m2", "p1")],
    "badges": [("a1", "s1"), ("a2", "s2")],
    "pairings": [("r1", "m2"), ("r2", None)],
    "series": [("x1", "m1", "m2")],
    "remarks": [("n1", "r1")],
}


@pytest.fixture
def tables(monkeypatch):
    """Today's schema, and every way in which a further table could refer to another."""
    metadata = MetaData()
    for table in schema.metadata.sorted_tables:
        table.to_metadata(metadata)

    def add(name, nullable=False, **keys):
        columns = [Column(k, ForeignKey(f"{it}.id"), nullable=nullable) for k, it in keys.items()]
        Table(name, metadata, Column("id", Text, primary_key=True), *columns)

    add("clubs")
    add("seats", played="matches", club="clubs")
    add("badges", seat="seats")
    add("pairings", nullable=True, played="matches")
    add("series", first="matches", second="matches")
    add("remarks", pairing="pairings")
    monkeypatch.setattr(backup, "metadata", metadata)
    monkeypatch.setattr(backup, "matches", metadata.tables["matches"])
    monkeypatch.setattr(backup, "_MATCHES_AT_ONCE", 1)
    return metadata


def test_restore_follows_any_foreign_key_and_can_be_repeated(tables, database_url, tmp_path):
    file, url = tmp_path / "backup.db", parse_url(database_url)
    with open_engine(file_url(file)) as engine, writing(engine) as connection:
        tables.create_all(connection)
        connection.execute(insert(backup.matches), [MATCH | {"id": it} for it in ("m1", "m2")])
        for name, rows in ROWS.items():
            connection.execute(insert(tables.tables[name]).values(rows))
    with open_engine(url) as engine:
        tables.create_all(engine)
        assert backup.merge(file, url, lambda count: None) == (2, 0, 0)
        assert backup.merge(file, url, lambda count: None) == (0, 2, 0)
        with reading(engine) as connection:
            for name, rows in ROWS.items():
                assert connection.execute(select(tables.tables[name]).order_by("id")).all() == rows
