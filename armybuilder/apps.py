from django.apps import AppConfig


class ArmyBuilderConfig(AppConfig):
    name = "armybuilder"

    def ready(self) -> None:
        from armybuilder.loading import count_uses
        from rules import usage

        usage.counters.append(count_uses)
