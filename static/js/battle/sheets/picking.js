// Picking the units that a sheet is about.
import { html } from "../../../vendor/lit-html.js";
import { isInPlay, keysOf, otherSide } from "../engine/state.js";
import { _ } from "../text.js";
import { chip, note } from "../views/controls.js";

export const isOnTheTable = (battle, key) => key in battle.pieces && isInPlay(battle.pieces[key]);
export const onTheTable = (battle, side) => keysOf(battle, side).filter((key) => isOnTheTable(battle, key));
export const nameOf = (battle, key) => battle.pieces[key].name;

// The pieces that have done this in the present turn, so that none is forgotten or counted twice.
export function thoseWhoDid(play, action) {
  const keys = new Set();
  const { entries } = play.log;
  for (let place = entries.length - 1; place >= 0 && entries[place].before.turn === play.battle.turn; place--) {
    const { tap, status } = entries[place];
    if (tap.do !== action || status !== "standing") continue;
    for (const key of action === "fight" ? tap.pieces : tap.pieces.slice(0, 1)) keys.add(key);
  }
  return keys;
}

// `remark` gives a word to show beside a unit. Those that are not `isOffered` are left out.
export function picker(screen, { pick, isOffered = () => true, picked = [], remark = () => "" }) {
  const { battle, play } = screen;
  const option = (key) => {
    const label = html`<span>${nameOf(battle, key)}</span> <small>${remark(key)}</small>`;
    return chip(label, picked.includes(key), (isOn) => pick(key, isOn));
  };
  const columns = [play.side, otherSide(play.side)]
    .map((side) => ({ side, keys: onTheTable(battle, side).filter(isOffered) }))
    .filter(({ side, keys }) => keys.length || battle.sides[side].is_typed_in);
  if (!columns.length) return html`<p class="card soft">${_("No unit on the table can do this.")}</p>`;

  const column = ({ side, keys }) => {
    const title = side === play.side ? _("Yours") : _("Theirs");
    const hasNone = !keysOf(battle, side).length;
    return html`<div role="group" aria-label=${title}>
      <h3>${title}</h3>
      ${keys.map(option)}
      ${note(hasNone && _("Add the enemy's units under Theirs first."))}
    </div>`;
  };
  return html`<div class="picker">${columns.map(column)}</div>`;
}

// A sheet that only asks for one unit, and then goes on.
export function pickOne(screen, title, set, options = {}) {
  const pick = (key) => {
    set(key);
    screen.turnPage();
  };
  return { title, content: picker(screen, { ...options, pick }) };
}
