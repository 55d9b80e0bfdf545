"""Hypothesis strategies for any design that the book's catalogue allows, legal or not."""

from hypothesis import strategies as st

from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign, Design
from rules.engine.legions.limits import SHARES
from rules.engine.legions.stats import STATS

names = st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=12)
# What means something to a spreadsheet program, to CSV or to Markdown.
awkward_text = st.text("=+-@'\"\\n(1):,;\n\t *_`[]<>#|~&!.wé", max_size=14)


def some(entries, most=3):
    return st.lists(st.sampled_from(list(entries)), max_size=most, unique=True)


@st.composite
def designs(draw):
    catalogue = book()
    kind = draw(st.sampled_from(["multi", "single", "character"]))
    own = {key: st.integers(stat.lowest, min(stat.cap + 2, stat.highest)) for key, stat in STATS.items()}
    level = st.integers(1, 5)
    mage = st.fixed_dictionaries({"level": level, "mana": st.integers(0, 60), "realms": some(catalogue.realms)})
    scroll = st.fixed_dictionaries({"realm": st.sampled_from(list(catalogue.realms)), "level": level})
    extra = st.fixed_dictionaries({"name": names.filter(str.strip), "points": st.integers(0, 50), "text": names})
    return Design(
        name=draw(names),
        race=draw(st.sampled_from(list(catalogue.races))),
        kind=kind,
        stands=draw(st.sampled_from([4, 6])) if kind == "multi" else 1,
        copies=draw(st.integers(1, 3)),
        category=draw(st.sampled_from(list(SHARES))),
        base_width=draw(st.none() | st.integers(20, 60)),
        stats=draw(st.fixed_dictionaries({}, optional=own)),
        mount=draw(st.none() | st.sampled_from(list(catalogue.mounts))),
        armour=draw(some(catalogue.armour)),
        weapons=draw(some(catalogue.weapons)),
        traits=draw(some(catalogue.grades, 4)),
        mage=draw(st.none() | mage),
        items=draw(some(catalogue.items)) + draw(st.lists(st.just("potion-of-might"), max_size=2)),
        scrolls=draw(st.lists(scroll, max_size=2)),
        extras=draw(st.lists(extra, max_size=2)),
        notes=draw(names),
    )


def armies():
    return st.builds(
        ArmyDesign,
        name=names,
        notes=names,
        points_limit=st.none() | st.integers(0, 9_000),
        lift_caps=st.booleans(),
        units=st.lists(designs(), max_size=3),
    )
