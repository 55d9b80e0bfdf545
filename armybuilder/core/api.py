"""How the public API answers. It stores nothing, so it needs no login or token."""

from collections.abc import Callable, Mapping

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, JsonResponse
from django.utils import translation

from rules.engine.files import BadFile, TooLarge


def json_answer(request: HttpRequest, work_out: Callable[[bytes], Mapping[str, object]]) -> JsonResponse:
    """What `work_out` makes of the request's body, or its refusal. Both are in English, whoever asks."""
    if request.method != "POST":
        return JsonResponse({"error": "POST the JSON as the body."}, status=405, headers={"Allow": "POST"})
    with translation.override(None):
        try:
            return JsonResponse(work_out(request.body))
        except (TooLarge, RequestDataTooBig):
            return JsonResponse({"error": str(TooLarge())}, status=413)
        except BadFile as refusal:
            return JsonResponse({"error": str(refusal)}, status=400)
