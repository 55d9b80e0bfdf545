"""The public API. It stores nothing, so it needs no login or token."""

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from armybuilder.formats.answer import pricing_answer
from armybuilder.formats.army_file import read_army_file
from rules.catalogue import current_catalogue
from rules.files import BadFile, TooLarge
from rules.legions.army import price_army


@csrf_exempt
def price(request: HttpRequest) -> JsonResponse:
    if request.method != "POST":
        return JsonResponse({"error": "POST the army file as the body."}, status=405, headers={"Allow": "POST"})
    catalogue = current_catalogue()
    try:
        army = read_army_file(request.body, catalogue)
    except (TooLarge, RequestDataTooBig):
        return JsonResponse({"error": str(TooLarge())}, status=413)
    except BadFile as refusal:
        return JsonResponse({"error": str(refusal)}, status=400)
    return JsonResponse(pricing_answer(price_army(army, catalogue)))
