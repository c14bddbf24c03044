"""The containers that office files come in: ZIP archives, and the compound files before them."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from citex_gui.errors import MAX_FILE_BYTES, CitexError

DAMAGED = "The file is damaged or cut short. Download or save it again."

_ZIP = b"PK\x03\x04"
_COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_LOCKED = "The file is password-protected. Open it with its password and save a copy without one."
# A compound file names its streams in UTF-16. An old .doc may embed a workbook, so order matters.
_STREAMS = {
    "EncryptedPackage": _LOCKED,
    "WordDocument": "This is an old Word file (.doc). Open it and save it as .docx.",
    "Workbook": "This is an old Excel file (.xls). Open it and save it as .xlsx.",
}
_OPEN_DOCUMENTS = {
    b"opendocument.text": "This is an OpenDocument text (.odt). Save it as .docx.",
    b"opendocument.spreadsheet": "This is an OpenDocument spreadsheet (.ods). Save it as .xlsx.",
}


def is_docx(data: bytes) -> bool:
    return _has_part(data, "word/document")


def is_xlsx(data: bytes) -> bool:
    return _has_part(data, "xl/workbook.xml")


def check(data: bytes) -> None:
    """Refuse a container that no reader can take, before any reader unpacks it."""
    if data.startswith(_COMPOUND):
        for stream, message in _STREAMS.items():
            if f"{stream}\0".encode("utf-16-le") in data:
                raise CitexError(message)
    elif data.startswith(_ZIP):
        try:
            _check_archive(data)
        except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
            raise CitexError(DAMAGED) from error


def _check_archive(data: bytes) -> None:
    for media_type, message in _OPEN_DOCUMENTS.items():
        if media_type in data[:100]:  # the standard puts it first, unpacked
            raise CitexError(message)
    if not (is_docx(data) or is_xlsx(data)):
        raise CitexError(
            "This is a ZIP archive, and no Word or Excel file. "
            "Unpack it, or save the references as .docx or text."
        )
    with ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_FILE_BYTES:
            raise CitexError(
                f"This is larger than {MAX_FILE_BYTES >> 20} MB once unzipped. "
                "Save the references alone, or divide the list into parts."
            )
        if any(part.flag_bits & 1 for part in parts):
            raise CitexError(_LOCKED)
        # Unpacking in small steps shows up a part that is larger than it says.
        if (
            any(p.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for p in parts)
            or archive.testzip()
        ):
            raise CitexError(DAMAGED)


def _has_part(data: bytes, start: str) -> bool:
    if not data.startswith(_ZIP):
        return False
    with ZipFile(BytesIO(data)) as archive:
        return any(name.startswith(start) for name in archive.namelist())
