"""The host's texts about their site."""

from collections.abc import Mapping

from sqlalchemy import Connection, select

from hemloch.model.site import Site
from hemloch.storage.connection import save_rows
from hemloch.storage.schema import site_texts


def load(connection: Connection) -> Site:
    return Site(**{row.name: row.text for row in connection.execute(select(site_texts))})


def save(connection: Connection, texts: Mapping[str, str]) -> None:
    save_rows(connection, site_texts, [{"name": it, "text": text} for it, text in texts.items()])
