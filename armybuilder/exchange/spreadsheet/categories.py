"""What a cell may call a category."""

from functools import cache

from django.conf import settings
from django.utils import translation

from rules.engine.legions.limits import SHARES
from rules.engine.legions.names import CATEGORY_NAMES
from rules.engine.text import fold


@cache
def category_names() -> dict[str, str]:
    """Keys by folded name. A sheet reads alike for everyone, so it can use the names of any language."""
    names: dict[str, str] = {}
    for language, _title in settings.LANGUAGES:
        with translation.override(language):
            names |= {fold(str(share.label)): key for key, share in SHARES.items()}
    return names | CATEGORY_NAMES
