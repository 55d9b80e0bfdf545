"""What a unit gets back when a choice is switched off and on again."""

from armybuilder.games.unit_form import Remembered
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import Design, Mage
from rules.engine.legions.light_troops import HALVED_STATS, Halving


def worth_remembering(design: Design) -> Remembered:
    found: dict[str, object] = {}
    if design.mage:
        found["mage"] = design.mage.model_dump(mode="json")
    if design.category != "heroes":
        found["category"] = design.category
    if "light-troops" not in design.traits:
        found["full_stats"] = {key: design.stats[key] for key in HALVED_STATS if key in design.stats}
    return found


def mage_of(design: Design, remembered: Remembered, catalogue: Catalogue) -> Mage:
    """The mage that it is, or would be again."""
    if design.mage:
        return design.mage
    former = Mage.model_validate(remembered.get("mage", {}))
    realms = [key for key in former.realms if key in catalogue.realms and not catalogue.realms[key].retired]
    return former.changed(realms=realms)


def halving_of(design: Design, remembered: Remembered, catalogue: Catalogue) -> Halving:
    full = (remembered if "light-troops" in design.traits else worth_remembering(design)).get("full_stats")
    return Halving(catalogue.races[design.race], full if isinstance(full, dict) else {})


def troops_category(remembered: Remembered) -> str:
    """Where a character goes on becoming troops again."""
    return str(remembered.get("category", "common"))
