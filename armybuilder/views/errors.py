"""Error pages. They use neither the database nor the session, since either may be what failed."""

from django.core.exceptions import BadRequest, DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from armybuilder.access import InBin


def error_page(
    status: int, title: str, text: str, way_on: tuple[str, str] = ("home", "Go to your armies")
) -> HttpResponse:
    return HttpResponse(render_to_string("error.html", {"title": title, "text": text, "way_on": way_on}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "Whoever runs it can set MUSTER_PUBLIC_URL to this address, or add it to MUSTER_ALLOWED_HOSTS."
        return error_page(400, "Muster does not know this address", advice)
    if isinstance(exception, RequestDataTooBig):
        return error_page(413, "That is too large", "Nothing was changed. A file, or pasted text, can be at most 1 MB.")
    text = str(exception) if isinstance(exception, BadRequest) else "Go back, reload the page and try again."
    return error_page(400, "That request made no sense", f"Nothing was changed. {text}")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(
        403, "You cannot do that here", "Your account lacks the permission. The site's admin can grant it."
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = "Nothing was changed. Go back, reload the page and try again. Muster needs cookies to be allowed."
    return error_page(403, "That page had expired", text)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, InBin):
        return error_page(
            404, "This is in the bin", "Nothing is lost: restore it to open it.", ("bin", "Go to the bin")
        )
    text = (
        "The link may be mistyped, or what it led to may have been removed. An army opens for editing only in the "
        "browser or account that made it, or through its edit link. "
        "To see a friend's, ask them for the link under Share."
    )
    return error_page(404, "There is nothing here", text)


def server_error(request: HttpRequest) -> HttpResponse:
    return error_page(500, "Something went wrong", "The fault is Muster's. What you had saved is safe: try again.")
