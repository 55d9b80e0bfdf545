// Gathers the facts of a situation, and looks up the modifiers that they meet. play/modifiers.py explains both.

import { cardOf, spellOf, statusOf, sum } from "./state.js";

const NO_PROFILE = {
  stats: {},
  lifts_caps: false,
  facts: [],
  modifiers: [],
  missiles: [],
  melee_weapons: [],
  shooting_weapons: [],
  casting_dice: 0,
  spells: [],
  staffs: [],
  one_use: [],
  distances: [],
  reminders: [],
};

export function profileOf(battle, key) {
  return cardOf(battle, key)?.profile ?? NO_PROFILE;
}

// Each spell or potion that bears on a piece, with what it does to it.
export function spellsOn(battle, key) {
  const found = [];
  for (const [id, marker] of battle.markers) {
    const spell = spellOf(battle, marker.side, marker.spell);
    if (!spell || (marker.piece !== null && marker.piece !== key)) continue;
    const isEnemysAura = marker.piece === null && marker.side !== battle.pieces[key].side;
    const { modifiers, on_enemies: onEnemies, facts } = spell.working;
    const isReminder = modifiers.length + onEnemies.length + facts.length === 0;
    const holdsOnItsDie = ({ faces }) => faces.length === 0 || faces.includes(marker.die);
    if (isEnemysAura && onEnemies.length === 0) continue;
    found.push({
      id,
      marker,
      spell,
      isReminder,
      modifiers: (isEnemysAura ? onEnemies : modifiers).filter(holdsOnItsDie),
      facts: isEnemysAura ? [] : facts,
    });
  }
  return found;
}

// A piece as the dice need it. `table` is what a player has said of it: charges, column, reacted, staked, ground,
// weapon (the key of a magic one), and face (where the other hits it). melee.js adds outflanked and charged.
export function fighterOf(battle, key, table = {}) {
  const piece = battle.pieces[key];
  const profile = profileOf(battle, key);
  const spells = spellsOn(battle, key);
  const stats = { ...profile.stats, ...piece.stats };
  const facts = new Set([...profile.facts, ...spells.flatMap((spell) => spell.facts)]);
  if (profile === NO_PROFILE) facts.add(stats.stands > 1 ? "multi" : "single");

  if (statusOf(piece) === "unsteady") facts.add("unsteady");
  if (table.column && facts.has("multi")) facts.add("column");
  for (const fact of ["charges", "reacted", "staked", "outflanked", "charged"]) {
    if (table[fact]) facts.add(fact);
  }
  facts.add(`ground:${table.ground ?? "open"}`);
  facts.add(`face:${table.face ?? "front"}`);
  const weapon = table.weapon ?? profile.melee_weapons[0]?.key;
  facts.add(`wields:${weapon}`);

  const modifiers = [...battle.rules.modifiers, ...profile.modifiers, ...spells.flatMap((spell) => spell.modifiers)];
  const cap = profile.lifts_caps ? Infinity : battle.rules.stat_cap;
  return { key, piece, profile, stats, facts, modifiers, spells, cap, drains: facts.has(`drains-with:${weapon}`) };
}

// Of those in one group, only the largest counts.
export function withoutLesser(modifiers, amountOf = (modifier) => modifier.amount) {
  const largest = new Map();
  for (const modifier of modifiers) {
    const group = modifier.group || modifier;
    const rival = largest.get(group);
    if (!rival || Math.abs(amountOf(modifier)) > Math.abs(amountOf(rival))) largest.set(group, modifier);
  }
  return [...largest.values()];
}

export function total(modifiers) {
  return sum(modifiers.map((modifier) => modifier.amount));
}

// As a bonus, so that a spell which sets or multiplies a stat can be weighed against one which adds to it.
function changeTo(printed, { how, amount }) {
  if (how === "set") return Math.max(0, amount - printed);
  return how === "times" ? Math.floor(printed * amount) - printed : amount;
}

// Things as one fighter sees them. It may have no `enemy`.
export class Outlook {
  constructor(own, enemy, facts = [], inferences = []) {
    this.own = own;
    this.facts = new Set(facts);
    this.notes = [];
    for (const fact of own.facts) this.facts.add(`own:${fact}`);
    for (const fact of enemy?.facts ?? []) this.facts.add(`enemy:${fact}`);
    for (const { fact, when, note } of inferences) {
      if (this.facts.has(fact) || !this.meets(when)) continue;
      this.facts.add(fact);
      if (note) this.notes.push(note);
    }
  }

  meets(conditions) {
    return conditions.every((fact) => (fact.startsWith("!") ? !this.facts.has(fact.slice(1)) : this.facts.has(fact)));
  }

  found(on, how) {
    return this.own.modifiers.filter((each) => each.on === on && each.how === how && this.meets(each.when));
  }

  added(on) {
    return withoutLesser(this.found(on, "add"));
  }

  // The best score that anything sets for a roll, such as Regeneration's, or undefined.
  lowestSet(on) {
    return this.found(on, "set").sort((one, other) => one.amount - other.amount)[0];
  }

  highestSet(on) {
    return this.found(on, "set").sort((one, other) => other.amount - one.amount)[0];
  }

  // A stat as it stands, and what has changed it. A stat of 0 stays 0, and no bonus passes the cap.
  stat(on, extras = []) {
    const printed = this.own.stats[on];
    if (printed === 0) return { value: 0, modifiers: [] };

    const changeBy = (modifier) => changeTo(printed, modifier);
    const found = ["set", "times", "add"].flatMap((how) => this.found(on, how));
    const modifiers = [...withoutLesser(found, changeBy), ...extras];
    const changed = printed + sum(modifiers.map(changeBy));
    return { value: Math.max(1, Math.min(changed, Math.max(printed, this.own.cap))), modifiers };
  }
}
