// The dice and the scores needed for a strike, a volley or a magic missile. A test holds them to the odds.
//
// An attack is { dice, toHit, toWound, poison, regeneration, named, notes }. A machine or a spell has `hits` in place
// of `toHit`: a roll such as "D6-1", made `dice` times. `named` has the modifiers of each figure.

import { fighterOf, Outlook, total, withoutLesser } from "./modifiers.js";

// The scores of a roll that cannot fail, and of one that cannot succeed or is not made.
export const ALWAYS = 1;
export const NEVER = 7;

// The stats that each part calls for. The page asks for those that a unit lacks.
export const NEEDED_TO_FIGHT = ["stands", "combat_skill", "attacks", "might", "protection", "leadership"];
export const NEEDED_TO_SHOOT = ["stands", "missile_skill", "missile_attacks"];
export const NEEDED_TO_BE_SHOT = ["protection"];

function scoreAgainst(own, other) {
  if (own === other) return 4;
  if (own > other) return own >= 2 * other ? 2 : 3;
  return 2 * own <= other ? 6 : 5;
}

// A natural 1 fails and a natural 6 succeeds, whatever the modifiers.
function modified(score, modifiers) {
  return Math.min(Math.max(score - total(modifiers), 2), 6);
}

function woundScore(might, protection, modifiers) {
  if (might === 0) return NEVER;
  return protection === 0 ? ALWAYS : modified(scoreAgainst(might, protection), modifiers);
}

// The steps that follow a hit. `striking` and `struck` are the two outlooks.
function afterHitting(striking, struck, might, modifiers) {
  const protection = struck.stat("protection");
  return {
    might,
    protection,
    toWound: woundScore(might.value, protection.value, modifiers),
    poison: striking?.lowestSet("poison")?.amount ?? NEVER,
    regeneration: struck.lowestSet("regeneration")?.amount ?? NEVER,
  };
}

// Melee

// The stands that a fighter turns towards the other.
function frontage(fighter, isHitInTheFlank) {
  const ranks = fighter.facts.has("column") ? 2 : 1;
  return isHitInTheFlank ? ranks : Math.floor(fighter.stats.stands / ranks);
}

function meleeDice(striking, fighting) {
  const { stats, facts } = striking.own;
  if (stats.combat_skill === 0 || stats.attacks === 0) return { dice: 0, supporting: 0, sources: [] };
  const hasSupport = facts.has("column") && !striking.facts.has("no-support");
  const supporting = hasSupport ? Math.max(0, Math.min(fighting, stats.stands - fighting)) : 0;
  const extraAttacks = striking.added("attacks").map((each) => ({ ...each, amount: each.amount * fighting }));
  const extraSupport = striking.added("support").map((each) => ({ ...each, amount: each.amount * supporting }));
  const frontRank = Math.max(0, fighting * stats.attacks + total(extraAttacks));
  const secondRank = supporting * Math.floor(stats.attacks / 2) + total(extraSupport);
  const sources = [...extraAttacks, ...extraSupport].filter((source) => source.amount);
  return { dice: frontRank + secondRank, supporting, sources };
}

export function meleeOutlook(battle, own, enemy) {
  return new Outlook(own, enemy, [], battle.rules.melee_inferences);
}

// Those in contact, and one more on each side.
export function usualStands(battle, striker, target) {
  const { facts } = meleeOutlook(battle, striker, target);
  return Math.min(frontage(striker, facts.has("own-flank")), frontage(target, facts.has("enemy-flank")) + 2);
}

// Against all of its enemies together. A column's second rank fights only to a flank or the rear.
export function mostStands(fighter) {
  return fighter.facts.has("outflanked") ? fighter.stats.stands : frontage(fighter, false);
}

// `stands` is how many fight, if it is not the usual number.
export function strike(battle, striker, target, stands = null) {
  const striking = meleeOutlook(battle, striker, target);
  const struck = meleeOutlook(battle, target, striker);
  const fighting = stands ?? usualStands(battle, striker, target);
  const { dice, supporting, sources } = meleeDice(striking, fighting);

  const skill = striking.stat("combat_skill");
  const enemySkill = struck.stat("combat_skill");
  const fixed = striking.lowestSet("hits_on");
  const toHit = fixed ? [fixed] : [...striking.added("to_hit"), ...struck.added("enemy_to_hit")];
  const hitScore = fixed?.amount ?? modified(scoreAgainst(skill.value, enemySkill.value), toHit);
  const toWound = striking.added("to_wound");
  return {
    stands: fighting,
    each: striker.stats.attacks,
    supporting,
    dice,
    skill,
    enemySkill,
    toHit: enemySkill.value === 0 ? ALWAYS : hitScore,
    ...afterHitting(striking, struck, striking.stat("might"), toWound),
    named: { dice: sources, toHit, toWound },
    notes: striking.notes,
  };
}

// Shooting

// A unit's weapons. For one whose weapon Muster does not know, the player gives its might.
export function missilesOf(fighter) {
  if (fighter.profile.missiles.length) return fighter.profile.missiles;
  const bands = [false, true].map((isLong) => ({ inches: 0, is_long: isLong, hits: "" }));
  return [{ name: "", might: fighter.stats.weapon_might, bands, facts: [], text: "" }];
}

// `shot` is { missile, band, stands, moved, cover }.
export function volley(battle, shooter, target, { missile, band, stands, moved, cover }) {
  const facts = ["shooting", `cover:${cover}`, ...missile.facts];
  if (moved) facts.push("moved");
  if (band.is_long) facts.push("long-range");
  const shooting = new Outlook(shooter, target, facts, battle.rules.shooting_inferences);
  const shotAt = new Outlook(target, shooter, facts);
  const firing = shooting.facts.has("no-shot") ? 0 : stands;
  const toWound = shooting.added("shooting_to_wound");
  const attack = {
    stands: firing,
    ...afterHitting(shooting, shotAt, { value: missile.might, modifiers: [] }, toWound),
    notes: shooting.notes,
  };
  if (band.hits) return { ...attack, dice: firing, hits: band.hits, named: { dice: [], toHit: [], toWound } };

  const { missile_attacks: each, missile_skill: skill } = shooter.stats;
  const extraShots = each ? shooting.added("shots").map((one) => ({ ...one, amount: one.amount * firing })) : [];
  const fixed = shooting.lowestSet("hits_on");
  // A spell on the shooter and one on its target are on the same roll, so they do not add up.
  const toHit = fixed ? [fixed] : withoutLesser([...shooting.added("shooting_to_hit"), ...shotAt.added("shot_at")]);
  return {
    ...attack,
    each,
    dice: Math.max(0, firing * each + total(extraShots)),
    missileSkill: skill,
    toHit: fixed?.amount ?? modified(skill, toHit),
    named: { dice: extraShots, toHit, toWound },
  };
}

export function shooterOf(battle, key, weapon) {
  const usual = fighterOf(battle, key).profile.shooting_weapons[0]?.key;
  return fighterOf(battle, key, { weapon: weapon ?? usual });
}

// Magic

export function magicMissile(caster, target, working) {
  const struck = new Outlook(target, caster, ["attack-spell"]);
  return {
    dice: 1,
    hits: working.hits,
    ...afterHitting(null, struck, { value: working.might, modifiers: [] }, []),
    named: { dice: [], toHit: [], toWound: [] },
    notes: [],
  };
}

// The total that the mana dice must reach. `on` is "casting" or "dispelling".
export function numberToReach(caster, spell, on, target) {
  const facts = spell.working.hits || spell.working.wounds ? ["attack-spell"] : [];
  const modifiers = new Outlook(caster, target, facts).added(on);
  if (target && on === "casting") modifiers.push(...new Outlook(target, caster, facts).added("casting_at"));
  return { value: spell.cast_on + total(modifiers), modifiers };
}
