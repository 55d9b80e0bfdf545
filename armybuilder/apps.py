from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import m2m_changed
from django.utils.translation import gettext_lazy


class ArmyBuilderConfig(AppConfig):
    name = "armybuilder"
    verbose_name = gettext_lazy("Army books")

    def ready(self) -> None:
        from armybuilder.accounts.signals import adopt_on_sign_in, clear_expired_sessions
        from armybuilder.armies.entry_uses import count_uses
        from armybuilder.battles.signals import result_changed
        from armybuilder.books.starters import seed_starter_books
        from armybuilder.editions.signals import note_who_has_books
        from armybuilder.events.services.playing import fill_in_the_score
        from armybuilder.models import Army, PublishedBook
        from armybuilder.packs.examples import seed_example_packs
        from rules import usage
        from rules.seed import seeded

        usage.counters.add(count_uses)
        seeded.connect(seed_starter_books)
        seeded.connect(seed_example_packs)
        m2m_changed.connect(note_who_has_books, sender=Army.holders.through)
        m2m_changed.connect(note_who_has_books, sender=PublishedBook.followers.through)
        result_changed.connect(fill_in_the_score)
        user_logged_in.connect(adopt_on_sign_in)
        user_logged_in.connect(clear_expired_sessions)
