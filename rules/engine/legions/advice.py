"""What is legal but worth a word: points that buy nothing, and things that an opponent may query."""

from collections.abc import Iterator

from rules.engine.legions.stand import Stand
from rules.engine.legions.stats import STATS
from rules.engine.roster import Problem
from rules.engine.text import listed

Advice = Iterator[tuple[str, str]]


def unit_advice(stand: Stand) -> tuple[Problem, ...]:
    found = [*_lost_bonuses(stand), *_idle_traits(stand), *_idle_gear(stand), *_magic(stand), *_queries(stand)]
    return tuple(Problem(code, message) for code, message in found)


def _lost_bonuses(stand: Stand) -> Advice:
    for key in STATS:
        if key in stand.bonuses and (lost := stand.base[key] + stand.bonuses[key] - stand.line[key]):
            stops = f"{STATS[key].label} stops at {stand.line[key]}, so +{lost} from its gear is lost, and not charged."
            yield "bonus-capped", f"{stops} Lighter gear would do as well."


def _idle_traits(stand: Stand) -> Advice:
    names = {key: grade.name for key, grade in stand.traits.items()}
    # Dropping a trait that another one includes would save nothing.
    paid = names.keys() - stand.free_traits
    one_stand, light = stand.design.kind != "multi", names.get("light-troops")
    if "fanatic" in paid and one_stand:
        yield "fanatic-one-stand", f"Wounds never make one stand Unsteady. Drop {names['fanatic']} to save its points."
    if "phalanx" in paid and (one_stand or light):
        who = "One stand gets" if one_stand else f"{light} get"
        yield "phalanx-no-support", f"{who} no supporting stands. Drop {names['phalanx']} to save its points."
    if "feigned-flight" in paid and (light or stand.design.kind == "character"):
        who = light or "A character"
        yield "feigned-flight-idle", f"{who} can already evade. Drop {names['feigned-flight']} to save its points."
    if "steadfast" in paid and (braced := sorted(weapon.name for weapon in stand.melee if weapon.braces)):
        yield "steadfast-idle", f"{braced[0]} already blunts a charge. Drop {names['steadfast']} to save its points."
    if "stubborn" in paid and "unbreakable" in names:
        never = f"{names['unbreakable']} troops take no break tests."
        yield "stubborn-idle", f"{never} Drop {names['stubborn']} to save its points."


def _idle_gear(stand: Stand) -> Advice:
    lances = sorted(weapon.name for weapon in stand.melee if weapon.charging_to_wound)
    if lances and not stand.mount:
        yield "lance-on-foot", f"{listed(lances)} on foot is allowed, but unusual. Add a mount, or tell your opponent."
    bows = sorted(item.name for item in stand.items if item.shooting_to_hit)
    if bows and not stand.missiles:
        yield "nothing-to-shoot", f"{listed(bows)} does nothing without a missile weapon. Add one, or drop the item."


def _magic(stand: Stand) -> Advice:
    mage = stand.design.mage
    if mage and len(mage.realms) == 1:
        yield "mage-one-realm", "A second realm from the same plane is free. Pick one for more spells."
    if mage and not mage.mana:
        yield "mage-no-mana", "With no mana this mage can cast only from scrolls. Add some mana."


def _queries(stand: Stand) -> Advice:
    names = {key: grade.name for key, grade in stand.traits.items()}
    machines = sorted(machine.name for machine in stand.machines if not machine.breath)
    agree = "The formula allows it, but agree it with your opponent"
    if "crew" in names and not machines:
        yield "crew-no-machine", f"{names['crew']} is meant for those who serve a war machine. {agree}, or drop it."
    if machines and stand.design.kind == "character":
        yield "machine-on-character", f"{listed(machines)} is on a character. {agree}, or make it a single stand."
    if "swarm" in names and (free := [names[key] for key in stand.catalogue.included["swarm"]]):
        yield "swarm-free-traits", f"{names['swarm']} brings {listed(free)} for nothing. {agree}."
    if "flying" in names and stand.line["move"] < 3:
        yield "slow-flyer", f'It flies 12" while paying for Move {stand.line["move"]}. {agree}, or raise its Move to 3.'
