"""The bans of an army file's rule pack, which has names where a stored pack has keys."""

from collections import defaultdict

from rules.engine.legions.bans import GROUPS, bannable_in, banned_references
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.names import name_of, spelling
from rules.engine.messages import Message
from rules.engine.packs import RulePack
from rules.engine.text import matched


def banned_names(pack: RulePack, catalogue: Catalogue) -> list[str]:
    """Each name once."""
    names = (name_of(catalogue, group, key) for group, key in banned_references(pack, catalogue))
    return list({spelling(name): name for name in names}.values())


class BanFinder:
    """A name bans every entry that has it: of any group, and the site's as well as the file's own."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.names: list[str] = []
        self.present: dict[str, list[str]] = defaultdict(list)
        self.former: dict[str, list[str]] = defaultdict(list)
        for group in GROUPS:
            for each in bannable_in(group, catalogue):
                self.names.append(each.name)
                self.present[spelling(each.name)].append(each.ban)
                for name in each.former_names:
                    self.former[spelling(name)].append(each.ban)

    def bans_for(self, name: str) -> list[str]:
        """A present name wins over a former one. Raises UnknownName, with the nearest if one is close."""
        wanted = spelling(name)
        if found := self.present.get(wanted) or self.former.get(wanted):
            return found
        refusal = Message("no race, mount, armour, weapon, trait, item or realm %(name)s.")
        return self.present[spelling(matched(name, self.names, refusal))]
