from django.apps import AppConfig
from django.db.models.signals import post_delete, post_migrate, post_save
from django.utils import translation
from django.utils.formats import get_format
from django.utils.translation import gettext_lazy

from rules.engine.messages import Language, use_language


class RulesConfig(AppConfig):
    name = "rules"
    verbose_name = gettext_lazy("Catalogue")

    def ready(self) -> None:
        # These need the models, which load after this module.
        from rules.catalogue import mark_changed
        from rules.models import ALL_MODELS
        from rules.seed import seed_after_migrate

        use_language(Language(translation.gettext, translation.ngettext, lambda: get_format("THOUSAND_SEPARATOR")))
        post_migrate.connect(seed_after_migrate, sender=self)
        for model in ALL_MODELS.values():
            post_save.connect(mark_changed, sender=model)
            post_delete.connect(mark_changed, sender=model)
