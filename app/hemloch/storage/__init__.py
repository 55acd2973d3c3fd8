"""Tables, queries and change notices, for SQLite and Postgres."""
