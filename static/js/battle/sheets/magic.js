// What a unit can do in the Magic phase. Each is a deed { id, kind, spell, ... }, whose kind is one of
// spell, staff, scroll, potion, dispel and cancel.
import { profileOf } from "../engine/modifiers.js";
import { cardOf, spellOf } from "../engine/state.js";
import { _ } from "../text.js";
import { isOnTheTable } from "./picking.js";

// Muster does not know a typed-in mage's level. The book's highest rolls this many dice.
const MOST_DICE_OF_A_STRANGER = 6;

// A typed-in unit may be a mage of any realm, and so may a mage of a roster that was frozen without its spells.
function isStranger(battle, key) {
  return !cardOf(battle, key) || (battle.pieces[key].mana !== null && !profileOf(battle, key).casting_dice);
}

export function mostDice(battle, key) {
  const { mana } = battle.pieces[key];
  const dice = isStranger(battle, key) ? MOST_DICE_OF_A_STRANGER : profileOf(battle, key).casting_dice;
  return Math.min(dice, mana ?? dice);
}

function spellDeed(battle, key, kind, spellKey, more = {}) {
  const spell = spellOf(battle, battle.pieces[key].side, spellKey);
  return { id: `${kind}:${more.use ?? ""}:${spellKey}`, kind, spellKey, spell, ...more };
}

function itemDeeds(battle, key) {
  const { used, one_use: count } = battle.pieces[key];
  return profileOf(battle, key).one_use.flatMap((item, use) => {
    if (used.includes(use) || use >= count) return [];
    return item.spells.map((spell) => spellDeed(battle, key, item.is_potion ? "potion" : "scroll", spell, { use }));
  });
}

// A mage ends a spell of its own army for nothing, and rolls to dispel the enemy's.
function markerDeeds({ battle, log }, key) {
  return [...battle.markers].flatMap(([id, marker]) => {
    const spell = spellOf(battle, marker.side, marker.spell);
    const isFromAPotion = log.byId.get(id).tap.do === "drink";
    if (isFromAPotion || (marker.piece && !isOnTheTable(battle, marker.piece))) return [];

    const isOwn = marker.side === battle.pieces[key].side;
    if (!isOwn && !mostDice(battle, key)) return [];
    return [{ id: `marker:${id}`, kind: isOwn ? "cancel" : "dispel", spell, markerId: id, on: marker.piece }];
  });
}

export function deedsOf(play, key) {
  const { battle } = play;
  const profile = profileOf(battle, key);
  const isMage = isStranger(battle, key) || profile.casting_dice > 0;
  const everySpell = Object.keys(battle.rules.spells).filter((spell) => battle.rules.spells[spell].cast_on);
  const known = isStranger(battle, key) ? everySpell : profile.spells;
  return [
    ...(isMage ? markerDeeds(play, key) : []),
    ...profile.staffs.map((spell) => spellDeed(battle, key, "staff", spell)),
    ...itemDeeds(battle, key),
    ...(mostDice(battle, key) ? known.map((spell) => spellDeed(battle, key, "spell", spell)) : []),
  ];
}

export const needsARoll = ({ kind }) => kind !== "potion" && kind !== "cancel";

export function deedLabel({ kind, spell: { name } }) {
  const labels = {
    spell: name,
    staff: _("Staff: %(name)s", { name }),
    scroll: _("Scroll: %(name)s", { name }),
    potion: name,
    dispel: _("Dispel %(name)s", { name }),
    cancel: _("End %(name)s", { name }),
  };
  return labels[kind];
}
