from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class ArmyBuilderConfig(AppConfig):
    name = "armybuilder"
    verbose_name = "Army lists"

    def ready(self) -> None:
        from armybuilder.accounts.signals import adopt_on_sign_in, clear_expired_sessions
        from armybuilder.armies.entry_uses import count_uses
        from armybuilder.armies.starter_lists import seed_starter_lists
        from rules import usage
        from rules.seed import seeded

        usage.counters.add(count_uses)
        seeded.connect(seed_starter_lists)
        user_logged_in.connect(adopt_on_sign_in)
        user_logged_in.connect(clear_expired_sessions)
