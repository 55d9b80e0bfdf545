"""Finding and reading the admin's pages."""

from django.urls import reverse

from rules.engine.legions.catalogue import book

HALFLING = {**book().races["goblin"].line, "name": "Halfling"}


def model_url(model, page):
    return reverse(f"admin:rules_{model._meta.model_name}_{page}")


def entry_url(entry, page):
    return reverse(f"admin:rules_{entry._meta.model_name}_{page}", args=[entry.pk])


def errors(response):
    """All that a refused form says."""
    form = response.context["adminform"].form
    return " ".join(error for field_errors in form.errors.values() for error in field_errors)


def form_data(response):
    """What a browser would post from this page, untouched."""
    values = {field.name: field.value() for field in response.context["adminform"].form}
    return {name: value for name, value in values.items() if value is not None and value is not False}


def edit(client, entry, **changes):
    address = entry_url(entry, "change")
    return client.post(address, {**form_data(client.get(address)), **changes})
