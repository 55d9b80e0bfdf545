// Setting up the table, all of which can be skipped: the terrain, and the rolls for sides and first deployment.
import { html } from "../../../vendor/lit-html.js";
import { ROLL_OFFS } from "../engine/actions.js";
import { rollOff } from "../engine/dice.js";
import { isOver } from "../engine/state.js";
import { rollTerrain, SECTORS } from "../engine/terrain.js";
import { toldRollOff } from "../telling.js";
import { _, labelled } from "../text.js";
import { button, note, when } from "./controls.js";
import { map, sectorLetter, terrainOfKind } from "./map.js";

function rollSectors(screen, sectors) {
  screen.tapOnce({ do: "terrain", terrain: rollTerrain(screen.battle, sectors) });
}

function sectorLine(screen, sector) {
  const { rules, terrain } = screen.battle;
  const letter = sectorLetter(sector);
  const described = ({ kind, details }) => {
    const { name, effect } = terrainOfKind(rules, kind);
    const more = details.map((detail) => rules.terrain_details[detail]).join(", ");
    return html`<p><b>${name}</b>${more && labelled("", more)}. <span class="soft">${effect}</span></p>`;
  };
  const label = _("Roll sector %(letter)s again", { letter });
  return html`<li>
    <b class="letter">${letter}</b>
    <div>${terrain[sector]?.length ? terrain[sector].map(described) : note(_("Open ground."))}</div>
    ${when(!isOver(screen.battle), () => button(_("Re-roll"), () => rollSectors(screen, [sector]), { label }))}
  </li>`;
}

function rollOffLine(screen, name, label) {
  const { battle } = screen;
  const which = ROLL_OFFS.indexOf(name);
  const figures = battle.roll_offs[which];
  const roll = () => screen.tapOnce({ do: "roll-off", which, figures: rollOff() });
  return html`<div class="roll-off">
    ${button(label, roll, { isOff: isOver(battle) })}
    <p class="soft">${when(figures, () => toldRollOff({ which, figures }, battle))}</p>
  </div>`;
}

export function setupCard(screen) {
  const { battle } = screen;
  const hasTerrain = Object.keys(battle.terrain).length > 0;
  if (isOver(battle) && !hasTerrain) return "";

  const roll = () => rollSectors(screen, SECTORS);
  const deployment = _('Deploy in turn, one piece each, over 12" from the centre line and 3" from any edge.');
  const list = () => html`<ul class="sectors">${SECTORS.map((sector) => sectorLine(screen, sector))}</ul>`;
  return html`<section class="card stack">
    <h2>${_("Set-up")} <small>${_("You can skip this.")}</small></h2>
    ${map(screen)}
    ${note(deployment)}
    ${note(_('Light Troops can be anywhere in their own half, over 12" from every enemy.'))}
    ${hasTerrain ? list() : button(_("Roll the terrain"), roll)}
    ${rollOffLine(screen, "sides", _("Roll for sides"))}
    ${rollOffLine(screen, "deployment", _("Roll for first deployment"))}
  </section>`;
}
