// One army as a list of rows, short enough that nine fit a phone.
import { html } from "../../../vendor/lit-html.js";
import { spellsOn } from "../engine/modifiers.js";
import { isInPlay, isOver, keysOf, sideAndUnit, statusOf } from "../engine/state.js";
import { statusLabel } from "../telling.js";
import { _, inPoints, ngettext } from "../text.js";
import { button, icon, note, sheetButton, when } from "./controls.js";
import { spellMarker, unitDetails } from "./unit_details.js";

function badges(battle, key) {
  const piece = battle.pieces[key];
  const status = statusOf(piece);
  const spells = isInPlay(piece) ? spellsOn(battle, key).filter(({ marker }) => marker.piece) : [];
  return html`
    ${when(status, () => html`<span class="mark bad">${statusLabel(status)}</span>`)}
    ${when(
      piece.mana !== null,
      () => html`<span class="mark">${ngettext("%(count)s mana", "%(count)s mana", piece.mana)}</span>`,
    )}
    ${spells.map(({ spell }) => html`<span class="mark spell">${spell.name}</span>`)}
  `;
}

function row(screen, key) {
  const { battle } = screen;
  const piece = battle.pieces[key];
  const isOpen = screen.openRow === key;
  const share = Math.min(piece.wounds_left / piece.wounds, 1) * 100;
  const toggle = () => screen.toggleRow(key);
  const wound = () => screen.tap({ do: "wound", ...sideAndUnit(key), amount: 1 });
  const label = _("Wound %(unit)s", { unit: piece.name });

  return html`<li class="piece ${statusOf(piece) ?? ""}" data-piece=${key}>
    <div class="piece-row">
      <button type="button" class="piece-name" aria-expanded=${isOpen} @click=${toggle}>
        ${icon(battle, key)}
        <span class="piece-middle">
          <span class="piece-title"><b>${piece.name}</b>${badges(battle, key)}</span>
          <svg class="wound-bar" aria-hidden="true"><rect width="${share}%" height="100%" /></svg>
        </span>
        <span class="wounds-left">${piece.wounds_left}</span>
      </button>
      ${button("−", wound, { kind: "wound", label, isOff: !isInPlay(piece) || isOver(battle) })}
    </div>
    ${when(isOpen, () => unitDetails(screen, key))}
  </li>`;
}

// They are shown once, and not on every row.
function armyWideSpells(screen, keys) {
  const spells = keys.length ? spellsOn(screen.battle, keys[0]).filter(({ marker }) => !marker.piece) : [];
  return when(
    spells.length,
    () => html`<div class="army-spells">${spells.map((each) => spellMarker(screen, each))}</div>`,
  );
}

function typingIn(screen, isEmpty) {
  const hint = _("Add the enemy's units as you meet them. Their points and wounds are enough for the score.");
  return html`<div class="typing-in">
    ${note(isEmpty && hint)}
    ${sheetButton(screen, "enemy", _("Add an enemy unit"))}
  </div>`;
}

export function armyPane(screen, side) {
  const { battle } = screen;
  const army = battle.sides[side];
  const keys = keysOf(battle, side);
  return html`<section class="army-pane" aria-label=${army.name}>
    <h2>${army.name} <small>${inPoints(army.points)}</small></h2>
    <ul>
      ${keys.map((key) => row(screen, key))}
    </ul>
    ${armyWideSpells(screen, keys)}
    ${when(army.is_typed_in && !isOver(battle), () => typingIn(screen, !keys.length))}
  </section>`;
}
