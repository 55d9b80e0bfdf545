"""The headers that every reply carries."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def protective_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        if not _is_for_search_engines(request):
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return middleware


def _is_for_search_engines(request: HttpRequest) -> bool:
    """The home page and the reference are. Every other address is somebody's own."""
    route = request.resolver_match
    return route is not None and (route.view_name == "armies:home" or route.namespace == "reference")
