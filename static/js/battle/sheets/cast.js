// The Cast sheet: a spell, a staff, a scroll or a potion, or the end of a spell that is in play.
import { html } from "../../../vendor/lit-html.js";
import { numberToReach } from "../engine/attacks.js";
import { chanceToReach, rollTotal } from "../engine/dice.js";
import { fighterOf } from "../engine/modifiers.js";
import { _, inPercent, ngettext } from "../text.js";
import { button, chip, icon, note, setter, stepper, warning, when } from "../views/controls.js";
import { askForFigures } from "./figures.js";
import { namedModifier, outcomeCard } from "./attack.js";
import { deedLabel, deedsOf, mostDice, needsARoll } from "./magic.js";
import { isOnTheTable, nameOf, pickOne, thoseWhoDid } from "./picking.js";
import { spellReminders } from "./reminders.js";
import { hasPassed, passOrFail, rollsOf } from "./rolling.js";
import { effectsOf } from "./spell_effects.js";

const AVERAGE_DIE = 3.5;
const MOST_TO_REACH = 99;
const MOST_DICE_OF_AN_ITEM = 20;

function casterSheet(screen, draft) {
  const { battle, play } = screen;
  const acted = new Set([...thoseWhoDid(play, "cast"), ...thoseWhoDid(play, "dispel")]);
  const remark = (key) => {
    const { mana } = battle.pieces[key];
    return [mana !== null && ngettext("%(count)s mana", "%(count)s mana", mana), acted.has(key) && _("has acted")]
      .filter(Boolean)
      .join(", ");
  };
  const isOffered = (key) => deedsOf(play, key).length > 0;
  return pickOne(screen, _("Who works magic?"), (caster) => Object.assign(draft, { caster, deed: null }), {
    isOffered,
    remark,
  });
}

function deedSheet(screen, draft, deeds) {
  const { battle } = screen;
  const option = (deed) => {
    const choose = () => {
      draft.deed = deed.id;
      draft.casting = {};
      screen.turnPage();
    };
    const { realm, level } = deed.spell;
    const label = html`
      <b>${deedLabel(deed)}</b> ${when(needsARoll(deed), () => html`<span class="mark">${deed.spell.cast_on}+</span>`)}
      ${when(realm, () => html`<span class="mark">${realm} ${level}</span>`)}
      <small>${deed.on ? _("On %(unit)s.", { unit: nameOf(battle, deed.on) }) : ""} ${deed.spell.text}</small>
    `;
    return button(label, choose, { kind: "deed" });
  };
  return { title: _("%(unit)s: which magic?", { unit: nameOf(battle, draft.caster) }), content: deeds.map(option) };
}

// Gives undefined while the player has still to pick one, and null for a deed that has none.
function targetOf(battle, caster, deed, picked) {
  if (deed.kind === "potion" || deed.spell.working.aim === "caster") return deed.markerId ? null : caster;
  if (deed.markerId || deed.spell.working.aim === "army") return null;
  return isOnTheTable(battle, picked) ? picked : undefined;
}

function targetSheet(screen, draft, deed) {
  const { pieces } = screen.battle;
  const isUsual = (key) => (pieces[key].side === pieces[draft.caster].side) === (deed.spell.working.aim === "friend");
  const isOffered = (key) => draft.offersAll || isUsual(key);
  const aim = (target) => (draft.casting = { target });
  const { title, content } = pickOne(screen, _("%(name)s: on whom?", { name: deed.spell.name }), aim, { isOffered });
  const bothArmies = chip(_("Show both armies"), draft.offersAll, setter(draft, "offersAll"));
  return { title, content: [note(deed.spell.text), content, html`<div class="choices">${bothArmies}</div>`] };
}

// The roll to cast or dispel. A mage's own dice cost a point of mana each, and an item brings its own.
function attemptPart(battle, caster, deed, target, said) {
  const isDispelling = deed.kind === "dispel";
  const aimedAt = target ? fighterOf(battle, target) : undefined;
  const worked = numberToReach(fighterOf(battle, caster), deed.spell, isDispelling ? "dispelling" : "casting", aimedAt);
  const needed = said.needed ?? worked.value;

  const itemsDice = { scroll: deed.spell.level, staff: deed.spell.dice }[deed.kind];
  const most = mostDice(battle, caster);
  const usualDice = itemsDice ?? Math.min(Math.max(Math.ceil(needed / AVERAGE_DIE), 1), most);
  const dice = said.dice ?? usualDice;
  const passed = hasPassed(said, dice, (total) => total >= needed);

  const diceCount = (label, limit) => stepper(label, dice, setter(said, "dice"), { least: 1, most: limit });
  const reasons = worked.modifiers.map((each) => `${namedModifier(each)}.`).join(" ") || _("No modifiers.");
  const roll = () => rollTotal(isDispelling ? "dispel" : "cast", dice, Math.max(needed, 0), "all");
  const chance = chanceToReach(needed, dice);
  const odds = chance
    ? note(_("The chance is %(chance)s.", { chance: inPercent(chance) }))
    : warning(_("These dice cannot reach it."));
  const onWhom = target && target !== caster ? _("on %(unit)s", { unit: nameOf(battle, target) }) : "";
  const content = html`<section class="card attack">
    <h3>
      ${icon(battle, caster)}
      <span>${nameOf(battle, caster)} <small>${onWhom}</small></span>
    </h3>
    <div class="needed">
      <p><b>${_("%(dice)sD6", { dice })}</b> <span>${_("added up")}</span></p>
      <p><b>${needed}+</b> <span>${isDispelling ? _("to dispel") : _("to cast")}</span></p>
    </div>
    <details class="adjust">
      <summary><span>${needed === worked.value ? reasons : _("Changed by hand.")}</span> <u>${_("Adjust")}</u></summary>
      ${stepper(_("Total needed"), needed, setter(said, "needed"), { most: MOST_TO_REACH })}
      ${when(itemsDice, () => diceCount(_("Dice"), MOST_DICE_OF_AN_ITEM))}
    </details>
    ${when(!itemsDice, () => diceCount(_("Mana spent"), most))}
    ${odds}
    ${passOrFail(said, passed, [_("It works"), _("It fails")], roll)}
  </section>`;

  const spendsMana = !itemsDice && battle.pieces[caster].mana !== null;
  return {
    passed,
    content,
    changes: spendsMana ? [{ piece: caster, mana: dice }] : [],
    rolls: rollsOf(caster, said.roll),
    waitingFor: passed === undefined ? _("Say whether it works, or roll.") : "",
  };
}

// One change for each piece, without those that change nothing.
function merged(changes) {
  const byPiece = new Map();
  for (const { piece, ...change } of changes) {
    if (change.wounds === 0) continue;
    const earlier = byPiece.get(piece) ?? { piece };
    byPiece.set(piece, { ...earlier, ...change, wounds: (earlier.wounds ?? 0) + (change.wounds ?? 0) });
  }
  return [...byPiece.values()];
}

export function castSheet(screen, draft) {
  const { battle } = screen;
  const { caster, casting } = draft;
  const deeds = isOnTheTable(battle, caster) ? deedsOf(screen.play, caster) : [];
  if (!deeds.length) return casterSheet(screen, draft);

  const deed = deeds.find(({ id }) => id === draft.deed);
  if (!deed) return deedSheet(screen, draft, deeds);

  const target = targetOf(battle, caster, deed, casting.target);
  if (target === undefined) return targetSheet(screen, draft, deed);

  const { working, name, text } = deed.spell;
  const needed = [working.hits && "protection", working.leeches && "leadership"].filter(Boolean);
  const asking = target && askForFigures(screen, draft, [[target, needed]]);
  if (asking) return asking;

  casting.attempt ??= {};
  const attempt = needsARoll(deed) ? attemptPart(battle, caster, deed, target, casting.attempt) : { passed: true };
  const takesEffect = attempt.passed && !deed.markerId;
  const parts = [attempt, ...(takesEffect ? effectsOf(battle, casting, { caster, target, deed }) : [])];

  const usedUp = deed.use === undefined ? [] : [{ piece: caster, use: deed.use }];
  const changes = merged([...usedUp, ...parts.flatMap((part) => part.changes ?? [])]);
  const marker = parts.find((part) => part.marker)?.marker;
  const waitingFor = parts.find((part) => part.waitingFor)?.waitingFor;
  const pieces = [...new Set([caster, target ?? caster])];
  const tap = {
    do: { potion: "drink", dispel: "dispel", cancel: "cancel" }[deed.kind] ?? "cast",
    name,
    pieces,
    changes,
    failed: !attempt.passed,
    rolls: parts.flatMap((part) => part.rolls ?? []),
    ...(marker && { marker }),
    ...(deed.markerId && { target: deed.markerId }),
  };

  const chooseAgain = () => {
    draft.deed = null;
    screen.turnPage();
  };
  return {
    title: deedLabel(deed),
    content: html`
      <p class="soft">${text} ${button(_("Choose other magic"), chooseAgain, { kind: "as-link" })}</p>
      ${spellReminders(battle, pieces)} ${parts.map((part) => part.content)}
      ${when(!waitingFor, () => outcomeCard(battle, changes, attempt.passed ? _("It works.") : _("It fails.")))}
    `,
    tap: waitingFor ? null : tap,
    waitingFor,
  };
}
