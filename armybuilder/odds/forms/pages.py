"""The forms of the odds pages. Each turns an address's query into a question for the engine.

The sides are "a" and "b". `a` names the first side's army, and `a_unit`, `a_wounds` and so on are its menus.
"""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from armybuilder.builder.forms import MAX_KEY
from armybuilder.core.errors import Refused
from armybuilder.core.forms import ButtonForm
from armybuilder.odds.forms.armies import ChosenSources
from armybuilder.odds.forms.menus import Menu, MenuForm
from armybuilder.odds.forms.sides import MageForm, MeleeSideForm, ShooterForm, SideForm, TargetForm
from armybuilder.odds.grid import MOST_UNITS, Charging
from rules.engine.legions.odds.melee import Facing, Melee, Position
from rules.engine.legions.odds.shooting import Cover, Volley
from rules.engine.legions.stand import Stand
from rules.engine.numbers import read_decimal


class OddsForm(MenuForm):
    """The sides, and its own menus for the situation. Choosing raises Refused if no odds can be given."""

    sides: list[SideForm]

    def __init__(self, data: QueryDict, sources: ChosenSources) -> None:
        super().__init__(data)
        self.sources = sources

    def every_menu(self) -> list[forms.BoundField]:
        return [menu for form in (*self.sides, self) for menu in form.menus()]

    def query(self) -> dict[str, str]:
        """The query of the page as it now stands."""
        query = {}
        for side in self.sides:
            query[str(side.prefix)] = side.source.key
            query.update(side.chosen_values())
        if self.sources.link and not self.sources.link_was_taken:
            query["link"] = self.sources.link
        return query | self.sources.spare_links | self.chosen_values()

    def _check_for_units(self) -> None:
        for side in self.sides:
            if not side.source.stands:
                raise Refused(_("%(army)s has no units yet.") % {"army": side.source.title})


class MeleeForm(OddsForm):
    charge = Menu(gettext_lazy("Attacker charged"))
    facing = Menu(gettext_lazy("Hits the defender's"))
    position = Menu(gettext_lazy("Defender is"))

    def __init__(self, data: QueryDict, sources: ChosenSources) -> None:
        super().__init__(data, sources)
        self.attacker = MeleeSideForm(data, "a", _("Attacker"), sources.first)
        self.defender = MeleeSideForm(data, "b", _("Defender"), sources.second)
        self.sides = [self.attacker, self.defender]

    def choose_melee(self) -> Melee:
        self._check_for_units()
        facings: dict[Facing, str] = {"front": _("Front"), "flank": _("Flank"), "rear": _("Rear")}
        positions: dict[Position, str] = {
            "open": _("In the open"),
            "uphill": _("Uphill"),
            "obstacle": _("Behind an obstacle"),
            "building": _("In a building"),
        }
        charge = self.choose("charge", {"1": _("Yes"), "0": _("No"), "both": _("Both did, front to front")})
        return Melee(
            attacker=self.attacker.choose_fighter(),
            defender=self.defender.choose_fighter(),
            charge=charge != "0",
            counter_charge=charge == "both",
            facing=self.choose("facing", facings),
            position=self.choose("position", positions),
        )

    def swapped_query(self) -> dict[str, str]:
        """A query in which the two sides have changed places, each with its menus as they stand."""
        query = self.sources.spare_links | self.chosen_values()
        for side, new_prefix in ((self.attacker, "b"), (self.defender, "a")):
            query[new_prefix] = side.source.key
            for name, value in side.chosen_values().items():
                query[new_prefix + name.removeprefix(str(side.prefix))] = value
        return query


class ShootingForm(OddsForm):
    range = forms.Field(label=gettext_lazy("Range in inches"), required=False)
    moved = Menu(gettext_lazy("Shooter moved"))
    cover = Menu(gettext_lazy("Target's cover"))

    def __init__(self, data: QueryDict, sources: ChosenSources) -> None:
        super().__init__(data, sources)
        self.shooter = ShooterForm(data, "a", _("Shooter"), sources.first)
        self.target = TargetForm(data, "b", _("Target"), sources.second)
        self.sides = [self.shooter, self.target]
        self.typed_range = (self["range"].data or "").strip()
        self.usual_range: int | None = None  # what a blank range stands for, once the weapon is known

    def choose_volley(self) -> Volley:
        self._check_for_units()
        shooter = self.shooter.choose_stand()
        target = self.target.choose_stand()
        weapon = self.shooter.choose_weapon(shooter)
        self.usual_range = weapon.close or weapon.long
        covers: dict[Cover, str] = {
            "none": pgettext("cover", "None"),
            "light": pgettext("cover", "Light"),
            "heavy": pgettext("cover", "Heavy"),
        }
        return Volley(
            shooter=self.shooter.choose_fighter(shooter),
            target=self.target.choose_fighter(target),
            weapon=weapon,
            moved=self.choose("moved", {False: _("No"), True: _("Yes")}),
            cover=self.choose("cover", covers),
            range=self._inches(),  # last, so that the menus are filled even if it is refused
        )

    def query(self) -> dict[str, str]:
        query = super().query()
        if self.typed_range:
            query["range"] = self.typed_range
        return query

    def _inches(self) -> float:
        inches = read_decimal(self.typed_range.removesuffix('"') or str(self.usual_range))
        if inches is None or inches < 0:
            raise Refused(_("Give the range as a number of inches, such as 12 or 7.5."))
        return inches


class MagicForm(OddsForm):
    def __init__(self, data: QueryDict, sources: ChosenSources) -> None:
        super().__init__(data, sources)
        self.mage = MageForm(data, "a", _("Mage"), sources.first)
        self.sides = [self.mage]

    def choose_mage(self) -> Stand:
        self._check_for_units()
        return self.mage.choose_stand()


class ArmiesForm(OddsForm):
    charging = Menu(gettext_lazy("Who charges"))

    def __init__(self, data: QueryDict, sources: ChosenSources) -> None:
        super().__init__(data, sources)
        self.sides = [
            SideForm(data, "a", _("Yours"), sources.first),
            SideForm(data, "b", _("Against"), sources.second),
        ]

    def choose_charging(self) -> Charging:
        self._check_for_units()
        labels = {
            Charging.NEITHER: _("Neither"),
            Charging.ROWS: _("Your units"),
            Charging.COLUMNS: _("Their units"),
        }
        return self.choose("charging", labels)


class BuyForm(ButtonForm):
    buy = forms.CharField(max_length=MAX_KEY)


class GridPartForm(ButtonForm):
    """Asks for a later part of the grid."""

    row = forms.IntegerField(required=False, min_value=0, max_value=MOST_UNITS)
    armies = forms.CharField(required=False)  # their digest, when the first part was drawn
