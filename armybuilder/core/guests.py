"""The cookie on which a guest's armies hang. It is apart from Django's session, which signing out ends."""

import hashlib
import re
import secrets
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

COOKIE = "muster_guest"
LIFETIME = 400 * 24 * 60 * 60  # the longest that browsers allow
_WELL_FORMED = re.compile(r"[0-9a-f]{48}")


def cookie_hash(request: HttpRequest) -> str:
    """Only the hash is stored, so a copy of the database opens nobody's armies."""
    return hashlib.sha256(request.COOKIES[COOKIE].encode()).hexdigest()


class GuestCookieMiddleware:
    """Gives every request a guest's cookie, and renews it with each page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_new = not _WELL_FORMED.fullmatch(request.COOKIES.get(COOKIE, ""))
        if is_new:
            request.COOKIES[COOKIE] = secrets.token_hex(24)

        response = self.get_response(request)

        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and not (is_new and _could_replace_a_real_cookie(request, response)):
            response.set_cookie(
                COOKIE,
                request.COOKIES[COOKIE],
                max_age=LIFETIME,
                httponly=True,
                samesite="Lax",
                secure=request.is_secure(),
            )
        return response


def _could_replace_a_real_cookie(request: HttpRequest, response: HttpResponse) -> bool:
    """A browser holds its cookie back from another site's form or frame, and a new one would then overwrite it."""
    if response.status_code >= 400:  # older browsers do not say where a request is from, but such a form is refused
        return True
    is_visit = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    return request.headers.get("Sec-Fetch-Site") == "cross-site" and not is_visit
