"""What is legal but worth a word: points that buy nothing, and things that an opponent may query."""

from collections.abc import Iterator

from rules.engine.legions.stand import Stand
from rules.engine.legions.stats import STATS
from rules.engine.messages import Message, all_of, joined
from rules.engine.roster import Problem

SLOWEST_FAIR_FLYER = 3  # Move
CHARACTER_BASES = range(20, 61)  # millimetres


def unit_advice(stand: Stand) -> tuple[Problem, ...]:
    checks = (_lost_bonuses, _idle_traits, _light_troops, _idle_gear, _magic, _queries)
    return tuple(advice for check in checks for advice in check(stand))


def _lost_bonuses(stand: Stand) -> Iterator[Problem]:
    for key, stat in STATS.items():
        if key not in stand.bonuses:
            continue
        lost = stand.base[key] + stand.bonuses[key] - stand.line[key]
        if lost:
            message = Message(
                "%(stat)s stops at %(value)s, so +%(lost)s from its gear is lost, and not charged. "
                "Lighter gear would do as well.",
                stat=stat.label,
                value=stand.line[key],
                lost=lost,
            )
            yield Problem("bonus-capped", message)


def _idle_traits(stand: Stand) -> Iterator[Problem]:
    for code, trait, reason in _reasons_to_drop(stand):
        # Dropping a trait that another one includes would save nothing.
        if trait in stand.traits and trait not in stand.free_traits:
            way_out = Message("Drop %(trait)s to save its points.", trait=stand.traits[trait].name)
            yield Problem(code, joined(" ", [reason, way_out]))


def _reasons_to_drop(stand: Stand) -> Iterator[tuple[str, str, Message]]:
    """The advice's code, the key of a trait that would do nothing for this stand, and why."""
    light = stand.traits.get("light-troops")
    if stand.design.kind != "multi":
        yield "fanatic-one-stand", "fanatic", Message("Wounds never make one stand Unsteady.")
        yield "phalanx-no-support", "phalanx", Message("One stand gets no supporting stands.")

    if light:
        yield "feigned-flight-idle", "feigned-flight", Message("%(troops)s can already evade.", troops=light.name)
    elif stand.design.kind == "character":
        yield "feigned-flight-idle", "feigned-flight", Message("A character can already evade.")

    bracing = [weapon.name for weapon in stand.melee if weapon.braces]
    if bracing:
        yield "steadfast-idle", "steadfast", Message("%(weapon)s already blunts a charge.", weapon=min(bracing))

    unbreakable = stand.traits.get("unbreakable")
    if unbreakable:
        yield "stubborn-idle", "stubborn", Message("%(trait)s troops take no break tests.", trait=unbreakable.name)


def _light_troops(stand: Stand) -> Iterator[Problem]:
    light = stand.traits.get("light-troops")
    if light is None:
        return
    if "phalanx" in stand.traits and stand.design.kind == "multi":
        message = Message(
            "%(troops)s get no supporting stands, so of %(trait)s they keep only its defence against a charge.",
            troops=light.name,
            trait=stand.traits["phalanx"].name,
        )
        yield Problem("phalanx-no-support", message)
    if all(stand.line[key] >= stand.race.line[key] for key in ("attacks", "wounds")):
        message = Message(
            "%(troops)s have half the figures, and the book halves their attacks, shots and wounds (p. 34). "
            "These have a full line: thin it, or agree it with your opponent.",
            troops=light.name,
        )
        yield Problem("light-troops-full-line", message)


def _idle_gear(stand: Stand) -> Iterator[Problem]:
    lances = sorted(weapon.name for weapon in stand.melee if weapon.charging_to_wound)
    if lances and not stand.mount:
        message = Message(
            "%(weapons)s on foot is allowed, but unusual. Add a mount, or tell your opponent.", weapons=all_of(lances)
        )
        yield Problem("lance-on-foot", message)

    bows = sorted(item.name for item in stand.items if item.shooting_to_hit)
    if bows and not stand.missiles:
        message = Message(
            "%(items)s does nothing without a missile weapon. Add one, or drop the item.", items=all_of(bows)
        )
        yield Problem("nothing-to-shoot", message)


def _magic(stand: Stand) -> Iterator[Problem]:
    mage = stand.design.mage
    if mage and len(mage.realms) == 1:
        message = Message("A second realm from the same plane is free. Pick one for more spells.")
        yield Problem("mage-one-realm", message)
    if mage and not mage.mana:
        yield Problem("mage-no-mana", Message("With no mana this mage can cast only from scrolls. Add some mana."))


def _queries(stand: Stand) -> Iterator[Problem]:
    traits = stand.traits
    machines = sorted(machine.name for machine in stand.machines if not machine.breath)
    if "crew" in traits and not machines:
        message = Message(
            "%(trait)s is meant for those who serve a war machine. "
            "The formula allows it, but agree it with your opponent, or drop it.",
            trait=traits["crew"].name,
        )
        yield Problem("crew-no-machine", message)

    if machines and stand.design.kind == "character":
        message = Message(
            "%(machines)s is on a character. "
            "The formula allows it, but agree it with your opponent, or make it a single stand.",
            machines=all_of(machines),
        )
        yield Problem("machine-on-character", message)

    if stand.design.kind == "character" and stand.design.base not in CHARACTER_BASES:
        message = Message(
            "A character's base is usually %(least)s to %(most)s mm wide. Agree %(width)s mm with your opponent.",
            least=CHARACTER_BASES[0],
            most=CHARACTER_BASES[-1],
            width=str(stand.design.base),
        )
        yield Problem("character-base", message)

    if "swarm" in traits and stand.catalogue.included["swarm"]:
        message = Message(
            "%(trait)s brings %(others)s for nothing. The formula allows it, but agree it with your opponent.",
            trait=traits["swarm"].name,
            others=all_of(traits[key].name for key in stand.catalogue.included["swarm"]),
        )
        yield Problem("swarm-free-traits", message)

    if "flying" in traits and stand.line["move"] < SLOWEST_FAIR_FLYER:
        message = Message(
            'It flies 12" while paying for Move %(move)s. '
            "The formula allows it, but agree it with your opponent, or raise its Move to %(fair)s.",
            move=stand.line["move"],
            fair=SLOWEST_FAIR_FLYER,
        )
        yield Problem("slow-flyer", message)
