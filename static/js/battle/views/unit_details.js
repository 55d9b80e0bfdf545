// What a unit's row opens to: a keypad for its wounds, its figures and rules, and what it has left to spend.
import { html } from "../../../vendor/lit-html.js";
import { profileOf, spellsOn } from "../engine/modifiers.js";
import { cardOf, isInPlay, isOver, sideAndUnit, spellOf } from "../engine/state.js";
import { _, inPoints, ngettext } from "../text.js";
import { button, chip, labelled, note, stepper, when } from "./controls.js";
import { statLabels } from "../sheets/figures.js";

const KEYPAD = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const MOST_MANA = 999;

function keypad(screen, key) {
  const piece = screen.battle.pieces[key];
  const wound = (amount) => screen.tap({ do: "wound", ...sideAndUnit(key), amount });
  const woundKey = (count) => {
    const label = ngettext("Take %(count)s wound", "Take %(count)s wounds", count);
    const take = () => {
      wound(count);
      screen.guard();
    };
    return button(`−${count}`, take, { label, isOff: !isInPlay(piece) });
  };
  const setBroken = () => screen.tapOnce({ do: "broken", ...sideAndUnit(key), amount: piece.is_broken ? 0 : 1 });
  return html`
    <div class="keypad" role="group" aria-label=${_("Wounds")}>${KEYPAD.map(woundKey)}</div>
    <div class="button-row">
      ${button(_("Give back a wound"), () => wound(-1), { isOff: piece.wounds_left >= piece.wounds })}
      ${button(piece.is_broken ? _("It is not broken") : _("It breaks"), setBroken, { isOff: !piece.wounds_left })}
    </div>
  `;
}

function mana(screen, key) {
  const piece = screen.battle.pieces[key];
  const set = (left) =>
    left === piece.mana || screen.tap({ do: "mana", ...sideAndUnit(key), amount: piece.mana - left });
  return stepper(_("Mana left"), piece.mana, set, { most: MOST_MANA, waitsForTheWhole: true });
}

function oneUseItems(screen, key, names) {
  const { used } = screen.battle.pieces[key];
  const item = (name, which) => {
    const set = (isUsed) => screen.tap({ do: "use", ...sideAndUnit(key), which, amount: isUsed ? 1 : 0 });
    return chip(used.includes(which) ? _("%(item)s: used", { item: name }) : name, used.includes(which), set);
  };
  return html`<div class="choices" role="group" aria-label=${_("Items for one use")}>${names.map(item)}</div>`;
}

export function spellMarker(screen, { id, marker, spell, isReminder }) {
  const end = () => screen.tapOnce({ do: "cancel", target: id, name: spell.name });
  const lasts = marker.lasts === "turn" ? _("Ends with this turn.") : _("Stays until it is dispelled.");
  return html`<div class="marker">
    <p>
      <b>${spell.name}${marker.die ? ` (${marker.die})` : ""}.</b> ${spell.text}
      <span class="soft">${lasts} ${isReminder ? _("Not counted in the dice.") : _("Counted in the dice.")}</span>
    </p>
    ${button(_("End it"), end, { label: _("End %(name)s", { name: spell.name }) })}
  </div>`;
}

function statLine(line) {
  return html`
    <table class="line">
      <tr>${line.map(({ label }) => html`<th scope="col">${label}</th>`)}</tr>
      <tr>${line.map(({ text }) => html`<td>${text}</td>`)}</tr>
    </table>
  `;
}

function worth(piece) {
  const values = {
    points: inPoints(piece.points),
    left: piece.wounds_left,
    wounds: piece.wounds,
    unsteady: piece.unsteady_at,
  };
  return piece.unsteady_at
    ? _("%(points)s. %(left)s of %(wounds)s wounds, Unsteady at %(unsteady)s.", values)
    : _("%(points)s. %(left)s of %(wounds)s wounds.", values);
}

function figures(battle, key, card) {
  const distances = profileOf(battle, key).distances.map(({ label, text }) =>
    html`<span>${label} <b>${text}</b></span>`
  );
  const isUnderASpell = spellsOn(battle, key).length > 0;
  return html`
    ${statLine(card.line)}
    <p class="distances">${distances} <span class="soft">${isUnderASpell
      ? _("These are before its spells.")
      : ""}</span></p>
  `;
}

function rules(battle, key, card) {
  const spellLine = (spellKey) => {
    const { name, cast_on: needed, text } = spellOf(battle, battle.pieces[key].side, spellKey);
    return { label: `${name}, ${needed}+`, text };
  };
  const spells = profileOf(battle, key).spells.map(spellLine);
  return [note(card.gear.join(", ")), labelled(spells), labelled(card.rules), note(card.notes)];
}

function typedIn(screen, key) {
  const piece = screen.battle.pieces[key];
  const labels = statLabels();
  const known = Object.entries(piece.stats).map(([stat, value]) => html`<span>${labels[stat]} <b>${value}</b></span>`);
  const remove = () => screen.tapOnce({ do: "remove", unit: sideAndUnit(key).unit });
  return html`
    <p class="distances">${known}</p>
    <div class="button-row">
      ${button(_("Correct"), () => screen.openSheet("enemy", { key }))} ${button(_("Remove"), remove)}
    </div>
  `;
}

export function unitDetails(screen, key) {
  const { battle } = screen;
  const piece = battle.pieces[key];
  const card = cardOf(battle, key);
  const canChange = !isOver(battle);
  const ownSpells = spellsOn(battle, key).filter(({ marker }) => marker.piece);
  return html`<div class="piece-details">
    ${card ? figures(battle, key, card) : typedIn(screen, key)}
    ${when(canChange, () => keypad(screen, key))}
    ${when(canChange && piece.mana !== null, () => mana(screen, key))}
    ${when(canChange && card?.one_use.length, () => oneUseItems(screen, key, card.one_use))}
    ${ownSpells.map((each) => spellMarker(screen, each))}
    <p class="soft">${when(card?.subtitle, () => `${card.subtitle}. `)}${worth(piece)}</p>
    ${when(card, () => rules(battle, key, card))}
  </div>`;
}
