// What a spell does once it is cast. Each part gives { content, changes, rolls, marker, waitingFor }, or some of them.
import { html } from "../../../vendor/lit-html.js";
import { magicMissile } from "../engine/attacks.js";
import { replaces } from "../engine/actions.js";
import { die } from "../engine/dice.js";
import { fighterOf } from "../engine/modifiers.js";
import { spellOf } from "../engine/state.js";
import { newTally, rollsToStore, tallied } from "../engine/tallies.js";
import { _ } from "../text.js";
import { button, menu, reminder, setter, stepper, when } from "../views/controls.js";
import { attackCard, isAnswered, waitingForWounds } from "./attack.js";
import { nameOf, onTheTable } from "./picking.js";
import { rollsOf, woundsRoll } from "./rolling.js";
import { testPart } from "./test.js";

function hitsPart(battle, draft, { caster, target, working }) {
  draft.tally ??= newTally();
  const worked = magicMissile(fighterOf(battle, caster), fighterOf(battle, target), working);
  const outcome = tallied(worked, draft.tally, battle.rules.most);
  return {
    content: attackCard(battle, caster, outcome, { against: _("at %(unit)s", { unit: nameOf(battle, target) }) }),
    changes: [{ piece: target, wounds: outcome.dealt }],
    rolls: rollsToStore(outcome, caster),
    waitingFor: !isAnswered(outcome) && waitingForWounds(),
  };
}

function lossesPart(battle, draft, { target, working }) {
  draft.losses ??= {};
  return {
    content: html`<div class="card attack">${woundsRoll(battle, draft.losses, working.wounds)}</div>`,
    changes: [{ piece: target, wounds: draft.losses.count ?? 0 }],
    rolls: rollsOf(target, draft.losses.roll),
    waitingFor: draft.losses.count === undefined && waitingForWounds(),
  };
}

// The target takes a T&L test. If it fails, the caster or a character beside it gains the wounds that it loses.
function leechPart(battle, draft, casting) {
  const { caster, target } = casting;
  draft.resisting ??= {};
  const { passed, content } = testPart(battle, target, draft.resisting);
  const testRolls = rollsOf(target, draft.resisting.roll);
  if (passed !== false) {
    return { content, rolls: testRolls, waitingFor: passed ? "" : _("Say whether it passed, or roll.") };
  }

  const losses = lossesPart(battle, draft, casting);
  const isCharacter = (key) => key === caster || fighterOf(battle, key).facts.has("character");
  const characters = onTheTable(battle, battle.pieces[caster].side).filter(isCharacter);
  const gainer = characters.includes(draft.gainer) ? draft.gainer : caster;
  const options = characters.map((key) => [key, _("%(unit)s gains them", { unit: nameOf(battle, key) })]);
  const gainerMenu = menu(_("Who gains the wounds"), options, gainer, setter(draft, "gainer"));
  const drained = Math.min(draft.losses.count ?? 0, battle.pieces[target].wounds_left);
  return {
    content: [content, losses.content, html`<div class="choices">${gainerMenu}</div>`],
    changes: [...losses.changes, { piece: gainer, wounds: -drained }],
    rolls: [...testRolls, ...losses.rolls],
    waitingFor: losses.waitingFor,
  };
}

function healingPart(battle, _draft, { target, working }) {
  const piece = battle.pieces[target];
  const healed = Math.min(working.heals, Math.max(piece.wounds - piece.wounds_left, 0));
  return {
    content: reminder(!healed && _("%(unit)s has no wound to heal.", { unit: piece.name })),
    changes: [{ piece: target, wounds: -healed }],
  };
}

function markerPart(battle, draft, { caster, target, working, deed }) {
  const lasts = deed.kind === "potion" ? "turn" : deed.spell.lasts;
  const marker = { spell: deed.spellKey, side: battle.pieces[caster].side, piece: target, lasts, die: draft.die ?? 0 };
  const ended = [...battle.markers.values()].find((old) => lasts === "aura" && replaces(marker, old));
  const endedName = ended && spellOf(battle, ended.side, ended.spell).name;

  const setDie = setter(draft, "die");
  const after = button(_("Roll"), () => setDie(die(6)), { label: _("Roll the effect") });
  const dieStepper = stepper(_("Its die"), draft.die ?? null, setDie, { least: 1, most: 6, after });
  const dieCount = () => html`<div class="card attack">${dieStepper}</div>`;
  return {
    content: html`
      ${when(working.rolls_its_effect, dieCount)}
      ${reminder(ended && _("An army has one aura, so this ends %(name)s.", { name: endedName }))}
    `,
    marker,
    waitingFor: working.rolls_its_effect && !draft.die ? _("Enter the die for its effect, or roll.") : "",
  };
}

// `casting` is { caster, target, deed }. The target is null for a spell on a whole army.
export function effectsOf(battle, draft, casting) {
  const { working, lasts } = casting.deed.spell;
  const parts = [
    working.hits && hitsPart,
    working.wounds && (working.leeches ? leechPart : lossesPart),
    working.heals && healingPart,
    lasts !== "instant" && markerPart,
  ];
  return parts.filter(Boolean).map((part) => part(battle, draft, { ...casting, working }));
}
