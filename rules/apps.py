from django.apps import AppConfig
from django.db.models.signals import post_delete, post_migrate, post_save
from django.utils import translation

from rules.engine.messages import use_translations


class RulesConfig(AppConfig):
    name = "rules"
    verbose_name = "Catalogue"

    def ready(self) -> None:
        # These need the models, which load after this module.
        from rules.catalogue import mark_changed
        from rules.models import ALL_MODELS
        from rules.seed import seed_after_migrate

        use_translations(translation)
        post_migrate.connect(seed_after_migrate, sender=self)
        for model in ALL_MODELS.values():
            post_save.connect(mark_changed, sender=model)
            post_delete.connect(mark_changed, sender=model)
