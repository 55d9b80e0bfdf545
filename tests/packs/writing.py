"""Posts a pack's form as a browser does."""

from armybuilder.models import Pack

WINTER_OPEN = {"name": "Winter Open", "points_limit": "4,000", "homebrew": "on", "version": 1}


def write(client, address="/packs/new/", **fields):
    return client.post(address, {**WINTER_OPEN, **fields})


def written(client, **fields):
    write(client, **fields)
    return Pack.objects.latest("pk")


def change(client, pack, **fields):
    response = write(client, f"/packs/{pack.slug}/", **{"version": pack.version, **fields})
    pack.refresh_from_db()
    return response


def pick(client, army, link):
    response = client.post(f"/armies/{army.slug}/pack/", {"link": link})
    army.refresh_from_db()
    return response


def players_packs():
    return Pack.objects.exclude(owner=None)


def sentences_on(page):
    return [str(sentence) for sentence in page.context["sentences"]]
