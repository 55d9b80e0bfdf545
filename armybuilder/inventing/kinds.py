"""The form for each kind of invention: its fields, how they are laid out, and how it is priced."""

from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.games.legions.starter_troops import starter_yardstick
from armybuilder.inventing.fields import figure, menu, roll, tick
from armybuilder.inventing.forms import InventionForm, Panel, Price, TraitsField
from rules.effects_field import EffectsField
from rules.engine.books import invention_key
from rules.engine.legions.catalogue import Catalogue, book
from rules.engine.legions.design import Design
from rules.engine.legions.entries import (
    ARMOUR_SLOTS,
    DURATIONS,
    ITEM_KINDS,
    PLANES,
    Armour,
    Entry,
    Item,
    MeleeWeapon,
    MissileWeapon,
    Race,
    Trait,
    WarMachine,
)
from rules.engine.legions.homebrew.documents import Invented, InventedSpell, InventedTrait
from rules.engine.legions.homebrew.suggesting import Suggestion
from rules.engine.legions.names import known_key
from rules.engine.legions.odds.casting import SPELL_LEVELS
from rules.engine.legions.pricing import race_price, stand_price
from rules.engine.legions.stand import build_stand
from rules.engine.legions.stats import MISSILE_STATS, MOUNT_BONUSES, STATS, line_price
from rules.engine.legions.value.inventions import suggest_fair_price
from rules.engine.messages import Message, Text, joined, plural
from rules.engine.roster import in_points
from rules.engine.text import fold, quoted, signed, singulars

WHAT_IT_DOES = Panel(("effects",), Message("What it does"))
RANGES = Message("Ranges are in inches. Give a close range, a long range or both.")


def per_stand(points: int) -> Message:
    return plural("%(count)s point a stand", "%(count)s points a stand", points)


class RaceForm(InventionForm):
    section = "races"
    designer_section = "race"
    title = Message("Invent a race")
    blank = book().races["human"].line
    panels = (
        Panel(tuple(STATS), Message("Its stat line"), Message("Missile skill is the score needed: 4 means 4+.")),
        Panel(("traits",), Message("Traits that every stand has"), is_folded=True),
    )

    traits = TraitsField(label="", required=False)

    def set_up(self) -> None:
        self.fields |= {key: figure(stat.label, required=True) for key, stat in STATS.items()}
        self.offer_traits("traits")

    def price(self) -> Price:
        race = self.entry
        assert isinstance(race, Race)
        shooting = line_price({key: race.line[key] for key in MISSILE_STATS})
        reason: list[Text] = [
            Message("By the book's table (p. 50). With a missile weapon its skill adds %(points)s.", points=shooting)
        ]
        if any(value > STATS[key].cap for key, value in race.line.items()):
            reason.append(Message("It is past a cap, so an army would have to lift the caps."))
        return Price(per_stand(race_price(race, self.catalogue)), joined(" ", reason))


class StatLineForm(InventionForm):
    """For what has no price of its own, and is paid for in the stat line."""

    def fitted_to(self, design: Design) -> Design:
        raise NotImplementedError

    def without_it(self, design: Design) -> Design:
        raise NotImplementedError

    def price(self) -> Price:
        unit = self.workshop.unit
        design = self.without_it(unit.design if unit else Design(race="human"))
        lift_caps = self.workshop.caps_are_lifted
        bare, fitted = (
            stand_price(build_stand(each, self.catalogue, lift_caps)) for each in (design, self.fitted_to(design))
        )
        reason = Message(
            "That is for %(unit)s. It has no price of its own: a stand pays for its new stat line (p. 4).",
            unit=unit.card.name if unit else self.catalogue.races["human"].name,
        )
        return Price(Message("%(points)s a stand", points=signed(fitted - bare)), reason)


class MountForm(StatLineForm):
    section = "mounts"
    designer_section = "mount"
    title = Message("Invent a mount")
    blank = {"move": book().mounts["horse"].move}
    panels = (
        Panel(("move",), hint=Message("Its move takes the place of the rider's.")),
        Panel(MOUNT_BONUSES, Message("What it adds to its rider")),
    )

    move = figure(STATS["move"].label, required=True)

    def set_up(self) -> None:
        self.fields |= {key: figure(STATS[key].label, initial=0) for key in MOUNT_BONUSES}

    def without_it(self, design: Design) -> Design:
        return design.changed(mount=None)

    def fitted_to(self, design: Design) -> Design:
        return design.changed(mount=self.key)


class ArmourForm(StatLineForm):
    section = "armour"
    designer_section = "armour"
    title = Message("Invent armour")
    blank = {"protection": 1, "slot": "body"}
    panels = (Panel(("slot", "protection")),)

    slot = menu(_("Kind"), ARMOUR_SLOTS)
    protection = figure(_("Adds to Protection"), required=True)

    def without_it(self, design: Design) -> Design:
        assert isinstance(self.entry, Armour)
        slot = self.entry.slot
        return design.changed(armour=[key for key in design.armour if self.catalogue.armour[key].slot != slot])

    def fitted_to(self, design: Design) -> Design:
        return design.changed(armour=[*design.armour, self.key])


class ShootingForm(InventionForm):
    """The book has a formula for these, so there is no price to type."""

    designer_section = "weapons"

    might = figure(_("Might"), required=True)
    close = figure(_("Close range"))
    long = figure(_("Long range"))

    def priced(self, inventions: dict[str, Invented]) -> dict[str, Invented]:
        return {self.key: inventions[self.key].changed(points=None)}

    def price(self) -> Price:
        assert isinstance(self.entry, MissileWeapon | WarMachine)
        return Price(per_stand(self.entry.price), Message("By the book's formula (pp. 50, 51)."))


class MissileWeaponForm(ShootingForm):
    section = "missile_weapons"
    title = Message("Invent a missile weapon")
    panels = (Panel(("might", "close", "long", "move_or_fire"), hint=RANGES),)

    move_or_fire = tick(_("It cannot shoot after moving"))


class WarMachineForm(ShootingForm):
    section = "war_machines"
    title = Message("Invent a war machine")
    panels = (
        Panel(
            ("might", "close", "close_hits", "minimum", "long", "long_hits", "indirect", "breath"),
            hint=joined(" ", [RANGES, Message("Hits are a roll such as D3-1, D6-1 or 2D6-2.")]),
        ),
    )

    close_hits = roll(_("Hits at close"))
    long_hits = roll(_("Hits at long"))
    minimum = figure(_("Minimum range"))
    indirect = tick(_("It needs no line of sight"))
    breath = tick(_("It is a breath weapon, so its bearer is no war machine"))


class BreathWeaponForm(WarMachineForm):
    title = Message("Invent a breath weapon")
    blank = {"breath": True}

    @classmethod
    def copy_of(cls, entry: Entry, catalogue: Catalogue) -> dict[str, object]:
        return super().copy_of(entry, catalogue) | {"breath": True}


class SuggestedPriceForm(InventionForm):
    """The book has no formula for these. With its box left empty, the price is the one that is suggested."""

    points = figure(_("Points a stand"), placeholder=_("As suggested"))

    def clean_effects(self) -> list[dict[str, object]]:
        """A plural such as Elves is read as its race."""
        effects: list[dict[str, object]] = self.cleaned_data["effects"]
        for effect in effects:
            race = self._race_called(str(effect.get("race", "")))
            if race:
                effect["race"] = race.name
        return effects

    def _race_called(self, name: str) -> Race | None:
        catalogue = self.workshop.catalogue
        keys = (known_key(catalogue, "races", spelling) for spelling in (name, *singulars(fold(name))))
        return next((catalogue.races[key] for key in keys if key), None)

    def _unknown_races(self) -> list[Text]:
        """It is no fault, since an opponent's race can be in a book that this player has never seen."""
        names = [effect.race for effect in getattr(self.entry, "effects", ()) if effect.race]
        warning = Message("None of your races is called %(name)s. It works only against a race of just that name.")
        return [warning.with_values(name=quoted(name)) for name in dict.fromkeys(names) if not self._race_called(name)]

    def priced(self, inventions: dict[str, Invented]) -> dict[str, Invented]:
        points = self.cleaned_data.get("points", 0)
        return {self.key: inventions[self.key].changed(points=self._suggestion().points if points is None else points)}

    def price(self) -> Price:
        assert isinstance(self.entry, Trait | MeleeWeapon | Item)
        points = self.entry.points or 0
        suggestion = self._suggestion()
        reason = joined(
            " ",
            [Message("We suggest %(points)s.", points=suggestion.points), suggestion.reason, *self._unknown_races()],
        )
        return Price(in_points(points) if isinstance(self.entry, Item) else per_stand(points), reason)

    def _suggestion(self) -> Suggestion:
        assert isinstance(self.entry, Trait | MeleeWeapon | Item)
        return suggest_fair_price(self.entry, self.catalogue, starter_yardstick())


class MeleeWeaponForm(SuggestedPriceForm):
    section = "melee_weapons"
    designer_section = "weapons"
    title = Message("Invent a melee weapon")
    panels = (
        Panel(("attacks", "to_wound", "charging_to_wound", "braces"), Message("What it does")),
        Panel(("two_handed", "paired", "for_mages"), Message("Who can wield it")),
    )

    attacks = figure(_("More attacks"), initial=0)
    to_wound = figure(_("Bonus to wound"), initial=0)
    charging_to_wound = figure(_("And in a charge"), initial=0)
    braces = tick(_("It braces against a charge, as a spear does"))
    two_handed = tick(_("It needs both hands"))
    paired = tick(_("There is one in each hand"))
    for_mages = tick(_("Mages can use it"))


class TraitForm(SuggestedPriceForm):
    section = "traits"
    designer_section = "traits"
    title = Message("Invent a trait")
    panels = (WHAT_IT_DOES, Panel(("includes",), Message("Traits that come free with it"), is_folded=True))

    effects = EffectsField(label="", required=False)
    includes = TraitsField(label="", required=False)

    def set_up(self) -> None:
        self.offer_traits("includes", with_levels=False)
        if isinstance(self.original, InventedTrait) and self.original.levels:  # from a file; each has its own price
            del self.fields["points"]

    @classmethod
    def starting_points(cls, catalogue: Catalogue) -> dict[str, Entry]:
        return {key: entry for key, entry in super().starting_points(catalogue).items() if key in catalogue.grades}

    @classmethod
    def copy_of(cls, entry: Entry, catalogue: Catalogue) -> dict[str, object]:
        """A printed trait's rule is no figure that could be copied, so the new one includes it."""
        return super().copy_of(entry, catalogue) if entry.custom else {"includes": [entry.key]}


class ItemForm(SuggestedPriceForm):
    section = "items"
    designer_section = "items"
    title = Message("Invent a magic item")
    blank = {"kind": "weapon"}
    panels = (
        Panel(("kind",)),
        WHAT_IT_DOES,
        Panel(("traits",), Message("Traits that it gives"), Message("Its bearer pays for these too."), is_folded=True),
        Panel(
            ("protection", "combat_skill", "might", "mage_levels", "two_handed", "for_mages", "steady"),
            Message("What it adds to its bearer"),
            is_folded=True,
        ),
        Panel(
            (
                *("to_hit", "to_wound", "shooting_to_hit", "shot_at", "break_dice", "great_weapon"),
                *("against_race", "against_combat_skill", "against_to_wound"),
            ),
            Message("Other figures of the printed items"),
            is_folded=True,
        ),
    )

    kind = menu(_("Kind"), ITEM_KINDS)
    points = figure(_("Points, paid once for the unit"), placeholder=_("As suggested"))
    effects = EffectsField(label="", required=False)
    traits = TraitsField(label="", required=False)
    protection = figure(STATS["protection"].label, initial=0)
    combat_skill = figure(STATS["combat_skill"].label, initial=0)
    might = figure(STATS["might"].label, initial=0)
    mage_levels = figure(_("Mage levels"), initial=0)
    two_handed = tick(_("It needs both hands"))
    for_mages = tick(_("Mages can use it"))
    steady = tick(_("Losses never make the unit Unsteady"))
    to_hit = figure(_("Bonus to hit"), initial=0)
    to_wound = figure(_("Bonus to wound"), initial=0)
    shooting_to_hit = figure(_("Bonus to shoot"), initial=0)
    shot_at = figure(_("Shots at it"), initial=0)
    break_dice = figure(_("Dice to break"), initial=2)
    great_weapon = tick(_("It counts as a great weapon"))
    against_race = forms.ChoiceField(label=_("It is the bane of"), required=False)
    against_combat_skill = figure(_("Cs against them"), initial=0)
    against_to_wound = figure(_("To wound them"), initial=0)

    def set_up(self) -> None:
        self.offer_traits("traits")
        races = self.workshop.catalogue_with({}, self.in_the_book).races.values()
        self.set_choices("against_race", [("", Message("No race")), *((race.key, race.name) for race in races)])


class RealmForm(InventionForm):
    section = "realms"
    designer_section = "magic"
    title = Message("Invent a realm")
    blank = {"plane": PLANES[0]}
    panels = (
        Panel(("plane",), hint=Message("A printed realm has one magic missile, and an aura at level 5 (p. 43).")),
        *(
            Panel(
                (f"name{level}", f"lasts{level}", f"summary{level}"),
                Message("Level %(level)s, cast on %(score)s+", level=level, score=4 * level),
            )
            for level in SPELL_LEVELS
        ),
    )

    plane = menu(_("Plane"), {plane: plane for plane in PLANES})

    def set_up(self) -> None:
        durations = {key: term.label for key, term in DURATIONS.items()} | {"": Message("Not stated")}
        for level in SPELL_LEVELS:
            self.fields[f"name{level}"] = forms.CharField(label=_("The spell's name"))
            self.fields[f"lasts{level}"] = menu(_("How long it lasts"), durations, required=False)
            self.fields[f"summary{level}"] = forms.CharField(
                label=_("What it does"), widget=forms.Textarea({"rows": 2})
            )

    @classmethod
    def fields_of(cls, entry: Entry, catalogue: Catalogue) -> dict[str, object]:
        fields = super().fields_of(entry, catalogue)
        for spell in reversed(catalogue.spells_of(entry.key)):
            fields |= {f"{part}{spell.level}": getattr(spell, part) for part in ("name", "lasts", "summary")}
        return fields

    def documents(self) -> dict[str, dict[str, object]]:
        documents = super().documents()
        for level, key in self._spell_keys().items():
            parts = {part: self.cleaned_data[f"{part}{level}"] for part in ("name", "lasts", "summary")}
            documents[key] = {"section": "spells", "realm": self.key, "level": level, **parts}
        return documents

    def field_for(self, key: str, name: str) -> str | None:
        levels = {spell_key: level for level, spell_key in self._spell_keys().items()}
        return super().field_for(key, f"{name}{levels.get(key, '')}")

    def _spell_keys(self) -> dict[int, str]:
        """Those that it has stay."""
        keys = {level: invention_key(self.key, level) for level in SPELL_LEVELS}
        for key, spell in self.in_the_book.items():
            if isinstance(spell, InventedSpell) and spell.realm == self.key:
                keys[spell.level] = key
        return keys

    def price(self) -> Price:
        return Price(Message("Free"), Message("A mage pays for its mana, and nothing for its realms (p. 40)."))


# By their names in an address.
FORMS: dict[str, type[InventionForm]] = {
    "race": RaceForm,
    "mount": MountForm,
    "armour": ArmourForm,
    "melee-weapon": MeleeWeaponForm,
    "missile-weapon": MissileWeaponForm,
    "war-machine": WarMachineForm,
    "breath-weapon": BreathWeaponForm,
    "trait": TraitForm,
    "item": ItemForm,
    "realm": RealmForm,
}
