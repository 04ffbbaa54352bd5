"""ETags, so that a client need not download an unchanged response again."""

import hashlib

from fastapi import Request, Response


def tagged(request: Request, body: bytes, media_type: str) -> Response:
    etag = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
    headers = {"ETag": etag, "Cache-Control": "no-cache"}
    # A proxy that compresses the answer makes its tag a weak one.
    known = {each.strip().removeprefix("W/") for each in request.headers.get("if-none-match", "").split(",")}
    return Response(None, 304, headers) if known & {etag, "*"} else Response(body, 200, headers, media_type)
