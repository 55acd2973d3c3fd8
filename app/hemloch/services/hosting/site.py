"""The admin sets the club's name, a contact, a notice, and the privacy and legal text."""

from collections.abc import Mapping
from functools import partial
from typing import Final

from sqlalchemy import Connection

from hemloch.model.credentials import digest
from hemloch.model.refusal import Refusal
from hemloch.model.site import Site, clean_site_text
from hemloch.runtime.context import Runtime
from hemloch.runtime.fairness import in_thread
from hemloch.services.admin.audit import audit_line
from hemloch.storage import audit, site

_REFRESH_SECONDS: Final = 10  # a restore sends no notice


async def start(runtime: Runtime) -> None:
    async def read_if_stale() -> None:
        if runtime.site.stale:
            await current(runtime)

    await current(runtime)
    runtime.scheduler.every(0, read_if_stale)
    runtime.scheduler.every(_REFRESH_SECONDS, partial(current, runtime))


async def current(runtime: Runtime) -> Site:
    runtime.site.stale = False
    runtime.site.texts = await runtime.db.read(site.load)
    return runtime.site.texts


def fingerprint(text: str) -> str:
    return digest(text)[:16]


async def save(
    runtime: Runtime, typed: Mapping[str, str], seen: Mapping[str, str], address: str
) -> None:
    """`seen` has the fingerprint of each text as the form showed it. One that was left as it was
    is not written, so an old page undoes nothing.
    """
    texts = await in_thread(lambda: {it: clean_site_text(it, text) for it, text in typed.items()})

    def work(connection: Connection) -> None:
        stored, changed = site.load(connection), {}
        for field, text in texts.items():
            present = fingerprint(getattr(stored, field))
            shown = seen.get(field, present)
            if fingerprint(text) not in (shown, present):
                if shown != present:
                    raise Refusal("stale/site", field=field)
                changed[field] = text
        if changed:
            site.save(connection, changed)
            audit.add(connection, audit_line("site", None, ", ".join(changed), address))
            runtime.db.notices.send(connection, ["site"])

    await runtime.db.write(work)
    await current(runtime)
