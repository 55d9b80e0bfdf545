// What Muster cannot see of a melee: who charged, where they hit, the ground and the formations.
// Each is a condition { label, isOn, set }. One that is on shows as a chip, and the others wait in a menu.
import { html } from "../../../vendor/lit-html.js";
import { enemiesIn, faceHit } from "../engine/melee.js";
import { fighterOf } from "../engine/modifiers.js";
import { _ } from "../text.js";
import { chip, setter, when } from "../views/controls.js";
import { nameOf } from "./picking.js";

function tableCondition(table, name, label, value = true) {
  return { label, isOn: table[name] === value, set: (isOn) => (table[name] = isOn ? value : undefined) };
}

// A unit in an enemy's flank is there to strike it.
function setFace(draft, key, enemy, face) {
  draft.faces[`${key}>${enemy}`] = face;
  const strikes = draft.strikes[key];
  if (face !== "front" && !strikes.some(({ target }) => target === enemy)) strikes[0].target = enemy;
}

function faces(battle, draft, key) {
  return enemiesIn(battle, draft, key).flatMap((enemy) => {
    const names = { unit: nameOf(battle, key), enemy: nameOf(battle, enemy) };
    const labels = {
      flank: _("%(unit)s in the flank of %(enemy)s", names),
      rear: _("%(unit)s in the rear of %(enemy)s", names),
    };
    return Object.entries(labels).map(([face, label]) => ({
      label,
      isOn: faceHit(draft, key, enemy) === face,
      set: (isOn) => setFace(draft, key, enemy, isOn ? face : "front"),
    }));
  });
}

function grounds(battle, draft, key) {
  const unit = nameOf(battle, key);
  const labels = {
    uphill: _("%(unit)s uphill", { unit }),
    obstacle: _("%(unit)s behind an obstacle", { unit }),
    building: _("%(unit)s in a building", { unit }),
  };
  return Object.entries(labels).map(([ground, label]) => tableCondition(draft.tables[key], "ground", label, ground));
}

function formations(battle, draft, key) {
  const { facts } = fighterOf(battle, key);
  const [table, unit] = [draft.tables[key], nameOf(battle, key)];
  return [
    facts.has("multi") && tableCondition(table, "column", _("%(unit)s in column", { unit })),
    facts.has("braces") &&
    tableCondition(table, "reacted", _("%(unit)s did not just hold against the charge", { unit })),
    facts.has("stakes") && tableCondition(table, "staked", _("%(unit)s behind stakes", { unit })),
  ].filter(Boolean);
}

function group(name, usual, conditions) {
  const [on, off] = [true, false].map((state) => conditions.filter(({ isOn }) => isOn === state));
  const choose = ({ target }) => {
    off[target.selectedIndex - 1]?.set(true);
    target.selectedIndex = 0;
  };
  // The label shows and the menu lies unseen over it, so that it is as wide as the label and not its longest option.
  const menu = () =>
    html`
      <span class="choice folded">
        <span aria-hidden="true">${on.length ? name : usual} ▾</span>
        <select aria-label=${name} @input=${choose}>
            <option>${on.length ? name : usual}</option>
            ${off.map(({ label }) => html`<option>${label}</option>`)}
          </select>
      </span>
    `;
  return html`${on.map(({ label, set }) => chip(label, true, set))} ${when(off.length, menu)}`;
}

export function situation(battle, draft) {
  const ofAll = (conditionsOf) => draft.pieces.flatMap((key) => conditionsOf(battle, draft, key));
  const charged = (key) => {
    const table = draft.tables[key];
    return chip(_("%(unit)s charged", { unit: nameOf(battle, key) }), table.charges, setter(table, "charges"));
  };
  return html`
    ${draft.pieces.map(charged)}
    ${group(_("Facing"), _("Front"), ofAll(faces))}
    ${group(_("Ground"), _("Open"), ofAll(grounds))}
    ${group(_("Formation"), _("Line"), ofAll(formations))}
  `;
}
