// The help that a unit can have in a break test or a T&L test. `said` is where the player's answers are kept.
import { canBorrowLeadership } from "../engine/leadership.js";
import { fighterOf } from "../engine/modifiers.js";
import { _ } from "../text.js";
import { menu, setter, stepper, when } from "../views/controls.js";
import { namedModifier } from "./attack.js";
import { onTheTable } from "./picking.js";

const MOST_BONUS = 12;

export function leaderMenu(battle, fighter, said) {
  // Any typed-in unit may be a character, for all that Muster knows.
  const isTypedIn = battle.sides[fighter.piece.side].is_typed_in;
  const canLead = ({ key, facts, stats }) =>
    key !== fighter.key && (isTypedIn || facts.has("character")) && stats.leadership;
  const asOption = ({ key, piece, stats }) => {
    const label = _("Led by %(unit)s, T&L %(value)s", { unit: piece.name, value: stats.leadership });
    return [key, label];
  };
  const leaders = onTheTable(battle, fighter.piece.side).map((key) => fighterOf(battle, key)).filter(canLead);
  const options = [["", _("No leader near")], ...leaders.map(asOption)];
  const draw = () => menu(_("Leader"), options, said.leader ?? "", setter(said, "leader"));
  return when(leaders.length && canBorrowLeadership(fighter), draw);
}

export function hordeCount(fighter, said) {
  const draw = () =>
    stepper(_('Friendly Horde units within 1"'), said.horde ?? 0, setter(said, "horde"), { most: MOST_BONUS });
  return when(fighter.facts.has("horde"), draw);
}

export function otherBonus(said) {
  const set = setter(said, "bonus");
  return stepper(_("Other T&L modifiers"), said.bonus ?? 0, set, { least: -MOST_BONUS, most: MOST_BONUS });
}

// As in "T&L 7, from its leader. Horde +1."
export function leadershipReasons({ leadership, borrows, modifiers, isStubborn, diceFrom }, margin = 0) {
  const names = { horde: _("Horde"), other: _("Other") };
  const named = modifiers.map((each) => `${namedModifier({ ...each, name: each.name ?? names[each.code] })}.`);
  const value = borrows
    ? _("T&L %(leadership)s, from its leader.", { leadership })
    : _("T&L %(leadership)s.", { leadership });
  const ofTheMargin = isStubborn
    ? _("Stubborn: the margin does not count.")
    : _("Less the margin, %(margin)s.", { margin });
  const ofTheDice = diceFrom && _("%(name)s gives more dice.", { name: diceFrom });
  return [value, ...named, margin && ofTheMargin, ofTheDice].filter(Boolean).join(" ");
}
