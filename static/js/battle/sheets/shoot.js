// The Shoot sheet. A unit's stands may be split into volleys, each with its own target and range.
import { html } from "../../../vendor/lit-html.js";
import { missilesOf, NEEDED_TO_BE_SHOT, NEEDED_TO_SHOOT, shooterOf, volley } from "../engine/attacks.js";
import { fighterOf, profileOf } from "../engine/modifiers.js";
import { cardOf, otherSide, sum } from "../engine/state.js";
import { newTally, rollsToStore, tallied } from "../engine/tallies.js";
import { _ } from "../text.js";
import { chip, menu, reminder, setter, smallButton, stepper, when } from "../views/controls.js";
import { askForFigures } from "./figures.js";
import { attackCard, isAnswered, outcomeCard, waitingForWounds } from "./attack.js";
import { isOnTheTable, nameOf, onTheTable, pickOne, thoseWhoDid } from "./picking.js";
import { spellReminders, unitRules } from "./reminders.js";

const MOST_VOLLEYS = 6;
const MOST_TARGETS = 2;

// An old roster may show shots and name a weapon that Muster no longer knows.
function mightShoot(battle, key) {
  const { missiles, stats } = profileOf(battle, key);
  const isTypedIn = !cardOf(battle, key);
  return isTypedIn || missiles.length > 0 || stats.missile_attacks > 0;
}

function neededToShoot(battle, key) {
  const { missiles } = profileOf(battle, key);
  if (!missiles.length) return [...NEEDED_TO_SHOOT, "weapon_might"];
  const rollsToHit = missiles.some(({ bands }) => bands.some(({ hits }) => !hits));
  return rollsToHit ? NEEDED_TO_SHOOT : ["stands"];
}

function bandLabel({ inches, is_long: isLong, hits }) {
  if (!inches) return isLong ? _("Long range") : _("Close range");
  if (hits) return _('Up to %(inches)s": %(hits)s hits', { inches, hits });
  return isLong ? _('Long, up to %(inches)s"', { inches }) : _('Close, up to %(inches)s"', { inches });
}

function covers() {
  return [
    ["none", _("No cover")],
    ["light", _("Light cover")],
    ["heavy", _("Heavy cover")],
  ];
}

// The first volley has the stands that the others leave.
function workedVolleys(battle, draft, shooter, missile) {
  const inOthers = sum(draft.volleys.slice(1).map(({ stands }) => stands));
  return draft.volleys.map((chosen, place) => {
    const left = Math.max(shooter.stats.stands - inOthers, 0);
    const stands = place ? chosen.stands : Math.min(chosen.stands ?? left, left);
    const band = missile.bands[chosen.band] ?? missile.bands[0];
    const shot = { missile, band, stands, moved: draft.moved, cover: chosen.cover };
    const outcome = tallied(
      volley(battle, shooter, fighterOf(battle, chosen.target), shot),
      chosen.tally,
      battle.rules.most,
    );
    return { chosen, stands, most: place ? stands + left : left, outcome };
  });
}

function volleyCard(battle, draft, missile, { chosen, stands, most, outcome }) {
  const targetSide = otherSide(battle.pieces[draft.shooter].side);
  const targets = onTheTable(battle, targetSide).map((key) => [key, _("At %(unit)s", { unit: nameOf(battle, key) })]);
  const bands = missile.bands.map((band, place) => [place, bandLabel(band)]);
  const isSplit = draft.volleys.length > 1;
  const remove = () => draft.volleys.splice(draft.volleys.indexOf(chosen), 1);
  const standsCount = stepper(_("Stands shooting"), stands, setter(chosen, "stands"), { most });

  const choices = html`<div class="choices">
      ${menu(_("Target"), targets, chosen.target, setter(chosen, "target"))}
      ${menu(_("Range"), bands, chosen.band, setter(chosen, "band"))}
      ${when(!outcome.worked.hits, () => menu(_("Cover"), covers(), chosen.cover, setter(chosen, "cover")))}
      ${when(isSplit, () => smallButton(_("Remove"), remove))}
    </div>
    ${when(isSplit, () => standsCount)}`;
  return attackCard(battle, draft.shooter, outcome, { choices, adjustments: when(!isSplit, () => standsCount) });
}

function shootersChoices(draft, shooter, missile) {
  const missiles = missilesOf(shooter).map(({ name }, place) => [place, name]);
  const weapons = shooter.profile.shooting_weapons.map(({ key, name }) => [key, name]);
  const canSplit = draft.volleys.length < Math.min(shooter.stats.stands, MOST_VOLLEYS);
  const split = () => {
    const [first] = draft.volleys;
    draft.volleys.push({
      ...first,
      band: Math.min(first.band + 1, missile.bands.length - 1),
      stands: 1,
      tally: newTally(),
    });
  };
  return html`<div class="choices">
    ${chip(_("It moved"), draft.moved, setter(draft, "moved"))}
    ${when(missiles.length > 1, () => menu(_("Weapon"), missiles, draft.missile, setter(draft, "missile")))}
    ${when(weapons.length > 1, () => menu(_("Magic weapon"), weapons, draft.weapon, setter(draft, "weapon")))}
    ${when(canSplit, () => smallButton(_("Split the range or target"), split))}
  </div>`;
}

export function shootSheet(screen, draft) {
  const { battle, play } = screen;
  if (!isOnTheTable(battle, draft.shooter)) {
    const shot = thoseWhoDid(play, "shoot");
    return pickOne(screen, _("Who shoots?"), (shooter) => Object.assign(draft, { shooter, missile: 0, volleys: [] }), {
      isOffered: (key) => mightShoot(battle, key),
      remark: (key) => (shot.has(key) ? _("has shot") : ""),
    });
  }

  draft.volleys = draft.volleys.filter(({ target }) => isOnTheTable(battle, target));
  if (!draft.volleys.length) {
    const aim = (target) => draft.volleys.push({ target, band: 0, cover: "none", stands: null, tally: newTally() });
    const isOffered = (key) => battle.pieces[key].side !== battle.pieces[draft.shooter].side;
    return pickOne(screen, _("%(unit)s: at what?", { unit: nameOf(battle, draft.shooter) }), aim, { isOffered });
  }

  const targets = [...new Set(draft.volleys.map(({ target }) => target))];
  const needs = [
    [draft.shooter, neededToShoot(battle, draft.shooter)],
    ...targets.map((key) => [key, NEEDED_TO_BE_SHOT]),
  ];
  const asking = askForFigures(screen, draft, needs);
  if (asking) return asking;

  const shooter = shooterOf(battle, draft.shooter, draft.weapon);
  const missile = missilesOf(shooter)[draft.missile];
  const volleys = workedVolleys(battle, draft, shooter, missile);
  const woundsOn = (key) =>
    sum(volleys.filter(({ chosen }) => chosen.target === key).map(({ outcome }) => outcome.dealt));
  const changes = targets
    .map((key) => ({ piece: key, wounds: Math.min(woundsOn(key), battle.rules.most.wounds) }))
    .filter(({ wounds }) => wounds);
  const pieces = [draft.shooter, ...targets];
  const rolls = volleys.flatMap(({ outcome }) => rollsToStore(outcome, draft.shooter));
  const tooMany = targets.length > MOST_TARGETS && _("A unit can shoot at two targets at most.");
  const waitingFor = tooMany || (!volleys.every(({ outcome }) => isAnswered(outcome)) && waitingForWounds());

  return {
    title: missile.name ? _("Shoot: %(weapon)s", { weapon: missile.name }) : _("Shoot"),
    content: html`
      ${shootersChoices(draft, shooter, missile)} ${reminder(missile.text)}
      ${spellReminders(battle, pieces)}
      ${volleys.map((each) => volleyCard(battle, draft, missile, each))}
      ${when(!waitingFor, () => outcomeCard(battle, changes))}
      ${unitRules(battle, pieces)}
    `,
    tap: waitingFor ? null : { do: "shoot", pieces, changes, rolls },
    waitingFor,
  };
}
