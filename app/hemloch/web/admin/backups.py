"""The automatic backups: the latest, and downloading one."""

import asyncio
from typing import Final

from fastapi import Response
from starlette.responses import FileResponse

from hemloch.model.hosting import DAILY_BACKUPS_KEPT
from hemloch.services.doctor import checkup
from hemloch.services.hosting import backups
from hemloch.web.admin.access import admin_router
from hemloch.web.admin.responses import admin_page
from hemloch.web.http.dependencies import AnyCall
from hemloch.web.http.responses import redirect

router = admin_router("/backups")

_WAIT_SECONDS: Final = 10


@router.get("")
async def list_backups(call: AnyCall) -> Response:
    latest = await checkup.last_backup(call.runtime)
    folder, files = await backups.listing(call.runtime)
    kept = {"days": DAILY_BACKUPS_KEPT, "upgrade_days": backups.upgrade_copy_days(call.runtime)}
    return admin_page(
        call.request, "backups.html", latest=latest, folder=folder, files=files, **kept
    )


@router.post("")
async def try_again(call: AnyCall) -> Response:
    await asyncio.wait([backups.retry(call.runtime)], timeout=_WAIT_SECONDS)
    return redirect(call.request, router.prefix)


@router.get("/download")
async def download(call: AnyCall, name: str = "") -> Response:
    file = await backups.file_to_download(call.runtime, name, call.client)
    return FileResponse(file, media_type="application/vnd.sqlite3", filename=name)
