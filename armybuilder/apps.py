from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class ArmyBuilderConfig(AppConfig):
    name = "armybuilder"

    def ready(self) -> None:
        from armybuilder.access import adopt_on_sign_in
        from armybuilder.loading import count_uses
        from rules import usage

        usage.counters.append(count_uses)
        user_logged_in.connect(adopt_on_sign_in)
