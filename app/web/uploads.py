"""A form's pair of fields for one document: a file to upload, or text to paste."""

from typing import NamedTuple

from starlette.datastructures import FormData, UploadFile

from app.formats.text import Unreadable, text_of


class Document(NamedTuple):
    """`text` goes back into a refused form, since a browser forgets the file that was chosen."""

    raw: bytes
    text: str


def typed(form: FormData, name: str) -> str:
    value = form.get(name)
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


async def document(form: FormData, name: str, limit: int) -> Document | None:
    """From the fields `NAME_file` and `NAME_text`; a file takes the place of the text."""
    file, pasted = form.get(f"{name}_file"), typed(form, f"{name}_text")
    if not (isinstance(file, UploadFile) and file.filename):
        return Document(pasted.encode(), pasted) if pasted.strip() else None
    raw = await file.read(limit + 1)
    try:
        return Document(raw, text_of(raw, limit))
    except Unreadable:
        return Document(raw, pasted)
