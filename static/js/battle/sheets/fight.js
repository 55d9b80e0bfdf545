// The Fight sheet: one round of one melee, with any number of units on each side.
import { html } from "../../../vendor/lit-html.js";
import { mostStands, NEEDED_TO_FIGHT } from "../engine/attacks.js";
import { enemiesIn, meleeTap, workedMelee } from "../engine/melee.js";
import { profileOf } from "../engine/modifiers.js";
import { SIDES } from "../engine/state.js";
import { newTally, rollFrom } from "../engine/tallies.js";
import { _, allOf } from "../text.js";
import { button, menu, setter, smallButton, stepper, when } from "../views/controls.js";
import { askForFigures } from "./figures.js";
import { attackCard, isAnswered, waitingForWounds } from "./attack.js";
import { meleeOutcome } from "./break_tests.js";
import { isOnTheTable, nameOf, picker, thoseWhoDid } from "./picking.js";
import { spellReminders, unitRules } from "./reminders.js";
import { lastTurnsRounds, rememberRound } from "./rounds.js";
import { situation } from "./situation.js";

const newStrike = (target) => ({ target, stands: null, tally: newTally() });
const hasBothSides = (battle, keys) => SIDES.every((side) => keys.some((key) => battle.pieces[key].side === side));

// Units come and go while the sheet is open, by the player's picks or by the other phone's taps.
function bringUpToDate(battle, draft) {
  draft.pieces = (draft.pieces ?? []).filter((key) => isOnTheTable(battle, key));
  for (const part of ["tables", "faces", "strikes", "tests"]) draft[part] ??= {};

  for (const key of draft.pieces) {
    const enemies = enemiesIn(battle, draft, key);
    const strikes = (draft.strikes[key] ?? []).filter(({ target }) => enemies.includes(target));
    draft.strikes[key] = strikes.length ? strikes : enemies.slice(0, 1).map(newStrike);
    draft.tables[key] ??= {};
    draft.tests[key] ??= {};
  }
}

function fightAgain(screen, draft, { pieces, faces = {}, tables = {}, targets = {} }) {
  const { battle } = screen;
  const namesOn = (side) =>
    allOf(pieces.filter((key) => battle.pieces[key].side === side).map((key) => nameOf(battle, key)));
  const begin = () => {
    const strikes = Object.fromEntries(pieces.map((key) => [key, (targets[key] ?? []).map(newStrike)]));
    Object.assign(draft, { pieces, faces, tables, strikes });
    screen.turnPage();
  };
  return button(_("Again: %(one)s against %(other)s", { one: namesOn(0), other: namesOn(1) }), begin, {
    kind: "deed again",
  });
}

function pickingSheet(screen, draft) {
  const { battle, play } = screen;
  const fought = thoseWhoDid(play, "fight");
  const goOn = () => {
    draft.isPicking = false;
    screen.turnPage();
  };
  const pick = (key, isOn) => {
    const { in_a_fight: most } = battle.rules.most;
    if (isOn && draft.pieces.length >= most) return screen.say(_("A fight can have %(most)s units at most.", { most }));

    draft.pieces = isOn ? [...draft.pieces, key] : draft.pieces.filter((each) => each !== key);
    if (!draft.isPicking && hasBothSides(battle, draft.pieces)) goOn();
  };
  const isUnfinished = ({ pieces }) => hasBothSides(battle, pieces) && !pieces.some((key) => fought.has(key));
  const unfinished = lastTurnsRounds(play).filter(isUnfinished);
  const isReady = hasBothSides(battle, draft.pieces);
  return {
    title: _("Who fights?"),
    content: [
      draft.pieces.length ? [] : unfinished.map((round) => fightAgain(screen, draft, round)),
      picker(screen, { pick, picked: draft.pieces, remark: (key) => (fought.has(key) ? _("has fought") : "") }),
    ],
    waitingFor: isReady ? "" : _("Pick a unit on each side. More can join afterwards."),
    act: isReady ? goOn : null,
    applyLabel: _("Go on"),
  };
}

function strikeCard(battle, draft, { chosen, striker, outcome }) {
  const { key } = striker;
  const strikes = draft.strikes[key];
  const enemies = enemiesIn(battle, draft, key);
  const notStruck = enemies.filter((enemy) => !strikes.some(({ target }) => target === enemy));
  const targets = enemies
    .filter((enemy) => enemy === chosen.target || notStruck.includes(enemy))
    .map((enemy) => [enemy, _("Strikes %(unit)s", { unit: nameOf(battle, enemy) })]);
  const weapons = profileOf(battle, key).melee_weapons.map((weapon) => [weapon.key, weapon.name]);
  const table = draft.tables[key];
  const canSplit = notStruck.length > 0 && striker.stats.stands > strikes.length;

  const choices = html`<div class="choices">
    ${when(enemies.length > 1, () => menu(_("Target"), targets, chosen.target, setter(chosen, "target")))}
    ${when(canSplit, () => smallButton(_("Split"), () => strikes.push(newStrike(notStruck[0]))))}
    ${when(strikes.length > 1, () => smallButton(_("Remove"), () => strikes.splice(strikes.indexOf(chosen), 1)))}
    ${when(weapons.length > 1, () => menu(_("Weapon"), weapons, table.weapon, setter(table, "weapon")))}
  </div>`;

  const elsewhere = strikes.reduce((sum, other) => sum + (other === chosen ? 0 : (other.stands ?? 0)), 0);
  const most = Math.max(mostStands(striker) - elsewhere, 0);
  const adjustments = stepper(_("Stands fighting"), outcome.worked.stands, setter(chosen, "stands"), { most });
  return attackCard(battle, key, outcome, { choices, adjustments });
}

export function fightSheet(screen, draft) {
  const { battle } = screen;
  bringUpToDate(battle, draft);
  if (draft.isPicking || !hasBothSides(battle, draft.pieces)) return pickingSheet(screen, draft);

  const asking = askForFigures(screen, draft, draft.pieces.map((key) => [key, NEEDED_TO_FIGHT]));
  if (asking) return asking;

  const worked = workedMelee(battle, draft);
  const toCount = worked.strikes.filter(({ outcome }) => !isAnswered(outcome));
  const hasTestsLeft = worked.tests.some(({ breaks }) => breaks === undefined);
  const waitingFor = toCount.length
    ? waitingForWounds()
    : hasTestsLeft && _("Say whether they hold or break, or roll.");
  const rollTheRest = () => toCount.forEach(({ outcome }) => rollFrom(outcome, "hit"));
  const canRollAll = toCount.length > 1 && toCount.every(({ outcome }) => outcome.counts.wound === 0);
  const changeUnits = () => {
    draft.isPicking = true;
    screen.turnPage();
  };
  return {
    title: _("Fight"),
    hidesTitle: true,
    content: html`
      <div class="choices">${situation(battle, draft)} ${smallButton(_("More units"), changeUnits)}</div>
      ${spellReminders(battle, draft.pieces)}
      ${worked.strikes.map((each) => strikeCard(battle, draft, each))}
      ${when(canRollAll, () => button(_("Roll for all"), rollTheRest))}
      ${when(!toCount.length, () => meleeOutcome(battle, draft, worked))}
      ${unitRules(battle, draft.pieces)}
    `,
    tap: waitingFor ? null : meleeTap(draft, worked),
    afterwards: () => rememberRound(screen.play, draft),
    waitingFor,
  };
}
