"""The menus of one side of an odds page: its unit, and the state that the unit is in."""

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from armybuilder.core.errors import Refused
from armybuilder.odds.forms.menus import Menu, MenuForm
from armybuilder.odds.sources import Source
from rules.engine.legions.odds.fighter import Fighter, magic_weapons
from rules.engine.legions.odds.rounds import can_borrow_leadership
from rules.engine.legions.odds.shooting import ShootingWeapon, shooting_weapons
from rules.engine.legions.stand import Stand
from rules.engine.legions.stats import STATS

MOST_HORDE_UNITS = 6
OF_ONE_UNIT = ("wounds", "stands", "magic", "weapon", "horde", "leader")  # menus that start afresh with another


class SideForm(MenuForm):
    """A side that is a whole army. `role` is its heading on the page."""

    def __init__(self, data: QueryDict, prefix: str, role: str, source: Source) -> None:
        super().__init__(data, prefix)
        self.role = role
        self.source = source


class UnitForm(SideForm):
    """A side that is one unit."""

    unit = Menu(gettext_lazy("Unit"), always_shown=True, wide=True)
    shown = ""  # the unit that its menus are about, which the page sends back

    def suits(self, stand: Stand) -> bool:
        """Units that suit the role head the menu, and so one of them is chosen until the player picks another."""
        return _is_troops(stand)

    def choose_stand(self) -> Stand:
        stands = self.source.stands
        keys = sorted(stands, key=lambda key: (not self.suits(stands[key]), not _is_troops(stands[key])))
        chosen = self.choose("unit", {key: self.source.unit_names[key] for key in keys})
        self.shown = f"{self.source.key}/{chosen}"
        if self.data.get(self.add_prefix("shown")) not in (None, "", self.shown):
            left_over = [self.add_prefix(name) for name in OF_ONE_UNIT]
            self.data = {name: value for name, value in self.data.items() if name not in left_over}
        return stands[chosen]

    def _choose_wounds_taken(self, stand: Stand) -> int:
        return self.choose_number("wounds", range(stand.total_wounds))

    def _choose_stands_fighting(self, stand: Stand) -> int | None:
        if not _is_troops(stand):
            return None
        return self.choose_number_or_none("stands", range(1, stand.design.stands + 1), _("As usual"))

    def _choose_magic_weapon(self, stand: Stand, *, shooting: bool = False) -> str | None:
        names = {item.key: item.name for item in magic_weapons(stand, shooting=shooting)}
        return self.choose("magic", names) if names else None


class MeleeSideForm(UnitForm):
    formation = Menu(gettext_lazy("Formation"))
    wounds = Menu(gettext_lazy("Wounds taken"))
    stands = Menu(gettext_lazy("Stands fighting"))
    magic = Menu(gettext_lazy("Magic weapon"))
    horde = Menu(gettext_lazy('Horde units within 1"'))
    leader = Menu(gettext_lazy("T&L lent to it"))

    def choose_fighter(self) -> Fighter:
        stand = self.choose_stand()
        return Fighter(
            stand,
            column=self._choose_formation(stand) == "column",
            wounds_taken=self._choose_wounds_taken(stand),
            stands_fighting=self._choose_stands_fighting(stand),
            magic_weapon=self._choose_magic_weapon(stand),
            horde=self._choose_horde(stand),
            leader=self._choose_leader(stand),
        )

    def _choose_formation(self, stand: Stand) -> str:
        if not _is_troops(stand):
            return "line"
        labels = {"line": pgettext("formation", "Line"), "column": pgettext("formation", "Column")}
        return self.choose("formation", labels)

    def _choose_horde(self, stand: Stand) -> int:
        if "horde" not in stand.traits:
            return 0
        return self.choose_number("horde", range(MOST_HORDE_UNITS + 1))

    def _choose_leader(self, stand: Stand) -> int:
        if not can_borrow_leadership(stand) or "unbreakable" in stand.traits:
            return 0
        better_than_its_own = range(stand.line["leadership"] + 1, STATS["leadership"].cap + 1)
        return self.choose_number_or_none("leader", better_than_its_own, pgettext("leadership lent", "None")) or 0


class ShooterForm(UnitForm):
    weapon = Menu(gettext_lazy("Weapon"))
    wounds = Menu(gettext_lazy("Wounds taken"))
    stands = Menu(gettext_lazy("Stands shooting"))
    magic = Menu(gettext_lazy("Magic weapon"))

    def suits(self, stand: Stand) -> bool:
        return bool(shooting_weapons(stand))

    def choose_weapon(self, stand: Stand) -> ShootingWeapon:
        weapons = {weapon.key: weapon for weapon in shooting_weapons(stand)}
        if not weapons:
            refusal = _("%(unit)s has no missile weapon or war machine. Choose another unit.")
            raise Refused(refusal % {"unit": stand.name})
        return weapons[self.choose("weapon", {key: weapon.name for key, weapon in weapons.items()})]

    def choose_fighter(self, stand: Stand) -> Fighter:
        return Fighter(
            stand,
            wounds_taken=self._choose_wounds_taken(stand),
            stands_fighting=self._choose_stands_fighting(stand),
            magic_weapon=self._choose_magic_weapon(stand, shooting=True),
        )


class TargetForm(UnitForm):
    wounds = Menu(gettext_lazy("Wounds taken"))

    def choose_fighter(self, stand: Stand) -> Fighter:
        return Fighter(stand, wounds_taken=self._choose_wounds_taken(stand))


class MageForm(UnitForm):
    def suits(self, stand: Stand) -> bool:
        return stand.design.mage is not None


def _is_troops(stand: Stand) -> bool:
    return stand.design.kind == "multi"
