// What Muster does not count in the dice, shown beside them for the players to apply.
import { html } from "../../../vendor/lit-html.js";
import { spellsOn } from "../engine/modifiers.js";
import { cardOf, keysOf } from "../engine/state.js";
import { _ } from "../text.js";
import { labelled, reminder, when } from "../views/controls.js";

// A spell that a mage casts on itself, as Ray of Hope is, can help any unit near it.
function spellsBearingOn(battle, key) {
  const isOnItsCaster = ({ spell }) => spell.level > 0 && spell.working.aim === "caster";
  const friends = keysOf(battle, battle.pieces[key].side);
  return [...spellsOn(battle, key), ...friends.flatMap((friend) => spellsOn(battle, friend).filter(isOnItsCaster))];
}

export function spellReminders(battle, keys) {
  const all = keys.flatMap((key) => spellsBearingOn(battle, key)).filter(({ isReminder }) => isReminder);
  const eachOnce = new Map(all.map((found) => [found.id, found]));
  return [...eachOnce.values()].map(({ marker, spell }) => {
    const { name } = marker.piece ? battle.pieces[marker.piece] : battle.sides[marker.side];
    return reminder(html`<b>${_("%(spell)s on %(unit)s.", { spell: spell.name, unit: name })}</b> ${spell.text}`);
  });
}

// Among them are the traits that are only words.
export function unitRules(battle, keys) {
  const withRules = keys.filter((key) => cardOf(battle, key)?.rules.length);
  const rulesOf = (key) => html`<h3>${battle.pieces[key].name}</h3>${labelled(cardOf(battle, key).rules)}`;
  const folded = () =>
    html`<details class="unit-rules"><summary>${_("Their rules")}</summary>${withRules.map(rulesOf)}</details>`;
  return when(withRules.length, folded);
}
