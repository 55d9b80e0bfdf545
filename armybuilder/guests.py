"""The cookie on which a guest's armies hang. It is apart from Django's session, which ends in two weeks."""

import hashlib
import re
import secrets
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

COOKIE = "muster_guest"
LIFETIME = 400 * 24 * 60 * 60  # the longest that browsers allow
_WELL_FORMED = re.compile(r"[0-9a-f]{48}")

Handler = Callable[[HttpRequest], HttpResponse]


def cookie_hash(request: HttpRequest) -> str:
    """Only the hash is stored, so a copy of the database opens nobody's armies."""
    return hashlib.sha256(request.COOKIES[COOKIE].encode()).hexdigest()


def guest_cookie(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        known = bool(_WELL_FORMED.fullmatch(request.COOKIES.get(COOKIE, "")))
        if not known:
            request.COOKIES[COOKIE] = secrets.token_hex(24)
        response = get_response(request)
        # A browser holds its cookie back from another site's form or frame. A new one then would replace the real one.
        held_back = not known and request.headers.get("Sec-Fetch-Site") == "cross-site" and not _is_visit(request)
        refused = not known and response.status_code >= 400
        if response.get("Content-Type", "").startswith("text/html") and not held_back and not refused:
            cookie, secure = request.COOKIES[COOKIE], request.is_secure()
            response.set_cookie(COOKIE, cookie, max_age=LIFETIME, httponly=True, samesite="Lax", secure=secure)
        return response

    return middleware


def _is_visit(request: HttpRequest) -> bool:
    return request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
