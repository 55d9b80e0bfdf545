// Break tests and T&L tests (pp. 25 to 32). `help` is what a player has said: { leader, horde, bonus }, of which the
// leader is a fighter within 1", and the bonus is for what Muster cannot see, such as drums.

import { meleeOutlook } from "./attacks.js";
import { Outlook, total } from "./modifiers.js";

const USUAL_DICE = 2;
export const ALWAYS_BREAKS = 2;

export function canBorrowLeadership(fighter) {
  return !fighter.facts.has("character") && !fighter.facts.has("swarm");
}

function lentLeadership(fighter, leader) {
  return leader && canBorrowLeadership(fighter) ? new Outlook(leader).stat("leadership").value : 0;
}

function extrasOf(fighter, { horde = 0, bonus = 0 }) {
  const extras = [{ code: "horde", amount: fighter.facts.has("horde") ? horde : 0 }, { code: "other", amount: bonus }];
  return extras.filter((extra) => extra.amount);
}

// A double 1 always holds, and a double 6 always breaks.
function scoreToBreak(leadership, margin) {
  return leadership === 0 ? ALWAYS_BREAKS : Math.min(Math.max(leadership + 1 - margin, 3), 12);
}

function isLashedBy(fighter, leader) {
  return Boolean(leader) && [...fighter.facts].some((fact) => leader.facts.has(`lashes:${fact}`));
}

// The winner rolls `dice`, and breaks the loser if the best two reach `needed`.
export function breakTest(battle, loser, winners, margin, help = {}) {
  const outlook = meleeOutlook(battle, loser, winners[0]);
  const usual = outlook.stat("leadership", extrasOf(loser, help));
  const effects = outlook.added("break_leadership");
  const most = Math.max(usual.value, battle.rules.stat_cap);
  const own = usual.value && Math.max(1, Math.min(usual.value + total(effects), most));
  const isStubborn = loser.facts.has("stubborn");
  const onItsOwn = scoreToBreak(own, isStubborn ? 0 : margin);

  // Its own Stubborn does not go with a leader's T&L, and the Lash's goes with nothing else.
  const lent = lentLeadership(loser, help.leader);
  const isLashed = isLashedBy(loser, help.leader);
  const withItsLeader = scoreToBreak(lent, isLashed ? 0 : margin);
  const borrows = withItsLeader > onItsOwn;

  const banners = winners.map((winner) => new Outlook(winner, loser).highestSet("break_dice")).filter(Boolean);
  const [banner] = banners.sort((one, other) => other.amount - one.amount);
  return {
    isUnbreakable: loser.facts.has("unbreakable"),
    needed: borrows ? withItsLeader : onItsOwn,
    dice: banner?.amount ?? USUAL_DICE,
    diceFrom: banner?.name ?? "",
    leadership: borrows ? lent : own,
    borrows,
    isStubborn: borrows ? isLashed : isStubborn,
    modifiers: borrows ? [] : [...usual.modifiers, ...effects],
  };
}

// The owner rolls `dice`, and passes if the lowest two come to `leadership` or less.
export function leadershipTest(fighter, help = {}) {
  const outlook = new Outlook(fighter);
  const own = outlook.stat("leadership", extrasOf(fighter, { bonus: help.bonus })); // Horde is for break tests
  const lent = lentLeadership(fighter, help.leader);
  const borrows = lent > own.value;
  const banner = outlook.highestSet("test_dice");
  return {
    leadership: borrows ? lent : own.value,
    dice: banner?.amount ?? USUAL_DICE,
    diceFrom: banner?.name ?? "",
    borrows,
    modifiers: borrows ? [] : own.modifiers,
  };
}
