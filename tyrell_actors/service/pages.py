"""The inspector's files. They hold no data, so they need no token."""

from pathlib import Path

from starlette.responses import PlainTextResponse, Response

FOLDER = Path(__file__).with_name("inspector")

_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-cache",
}


class Pages:
    """The folder is listed once, so nothing that a client sends is ever used as a path."""

    def __init__(self) -> None:
        files = [file for file in FOLDER.rglob("*") if file.suffix in _TYPES]
        self._files = {file.relative_to(FOLDER).as_posix(): file for file in files}

    def get(self, name: str) -> Response:
        file = self._files.get(name or "index.html")
        if file is None:
            return PlainTextResponse("Not found", 404, _HEADERS)
        return Response(file.read_bytes(), 200, _HEADERS, _TYPES[file.suffix])
