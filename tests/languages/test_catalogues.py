"""Each language has every text, whole. scripts/translate.py mends what is only out of date."""

import re

import pytest
from babel.messages import Message
from django.conf import settings
from django.utils.translation import to_locale

from scripts.translations import catalogues
from scripts.translations.checks import faults_in, faults_of
from scripts.translations.extracting import Marked, in_calls
from tests.helpers import ROOT


@pytest.fixture(scope="module", params=catalogues.languages())
def language(request):
    return request.param


@pytest.fixture(scope="module")
def catalogue(language):
    return catalogues.updated(catalogues.read(language))


def test_the_languages_on_offer_are_those_with_a_catalogue():
    on_offer = {to_locale(code) for code, _name in settings.LANGUAGES}

    assert on_offer == {"en_GB", *catalogues.languages()}


@pytest.mark.slow
def test_no_translation_is_missing_or_broken(catalogue):
    assert list(faults_in(catalogue)) == []


@pytest.mark.slow
def test_the_compiled_files_are_up_to_date(language, catalogue):
    files = catalogues.files_for(language, catalogue)

    assert [path.name for path in files if path.suffix == ".mo" and path.read_bytes() != files[path]] == []


def test_a_language_has_its_glossary(language):
    assert (catalogues.LOCALES / language / "glossary.md").is_file()


@pytest.mark.slow
def test_no_wording_is_marked_both_with_a_plural_and_without():
    """A catalogue could hold only one of the two."""
    keys = [(text.singular, text.context) for text in catalogues.wanted_texts()]

    assert len(keys) == len(set(keys))


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Save", "", "has no translation"),
        (("One unit", "%(count)s units"), ("Eine Einheit", ""), "has no translation"),
        ("%(name)s is gone.", "Weg.", "lacks %(name)s"),
        ("{count} left", "{anzahl} übrig", "lacks {count}"),
        (("One unit", "%(count)s units"), ("Eine Einheit", "Einheiten"), "lacks %(count)s"),
        ("It is gone.", "%(name)s ist weg.", "has %(name)s"),
        ("%(share)s%% of it", "%(share)s % davon", "other % signs"),
        ("<b>Saved</b>", "<b>Gespeichert", "other tags"),
        ("Press Done", 'Drücke "Fertig"', "straight quotation mark"),
    ],
)
def test_a_broken_translation_is_found(english, translation, fault):
    assert fault in " ".join(faults_of(Message(english, translation)))


def test_a_singular_may_show_the_count_that_the_english_leaves_out():
    message = Message(("One unit", "%(count)s units"), ("%(count)s unité", "%(count)s unités"))

    assert list(faults_of(message)) == []


def test_texts_are_found_within_a_scripts_templates():
    source = """html`<b>${_('Up to 12"')} ${when(many, () => html`${ngettext(\n"One", "Many", count)}`)}</b>`"""

    assert list(in_calls(source)) == [Marked('Up to 12"'), Marked("One", "Many")]


def test_a_script_marks_nothing_but_literals():
    built_at_run_time = re.compile(r"""(?<!function )(?<![\w.])(?:_|ngettext)\(\s*[^"'\s]""")

    scripts = ROOT.glob("static/js/**/*.js")

    assert [path.name for path in scripts if built_at_run_time.search(path.read_text(encoding="utf-8"))] == []
