// Asks for the figures that Muster lacks: those of a typed-in enemy, or of a roster from before it kept them.
import { html } from "../../../vendor/lit-html.js";
import { fighterOf } from "../engine/modifiers.js";
import { sideAndUnit } from "../engine/state.js";
import { _, numberIn } from "../text.js";
import { field } from "../views/controls.js";
import { numberProblem } from "./typed.js";

const MOST_STAT = 99;

export function statLabels() {
  return {
    stands: _("Stands"),
    combat_skill: _("Combat skill"),
    attacks: _("Attacks a stand"),
    might: _("Might"),
    protection: _("Protection"),
    leadership: _("T&L"),
    missile_skill: _("Missile skill"),
    missile_attacks: _("Shots a stand"),
    weapon_might: _("Might of its missiles"),
  };
}

export function statProblem(stat, text) {
  return numberProblem(text, stat === "stands" ? 1 : 0, MOST_STAT);
}

export function statField(draft, stat, problem) {
  return field(draft, stat, statLabels()[stat], { problem, inputmode: "numeric" });
}

// `needs` pairs each piece with the stats that it calls for. Gives a sheet for the first that lacks any, or null.
export function askForFigures(screen, draft, needs) {
  const lacks = (key, stat) => (fighterOf(screen.battle, key).stats[stat] ?? null) === null;
  const [key, needed] = needs.find(([key, stats]) => stats.some((stat) => lacks(key, stat))) ?? [];
  if (!key) return null;

  const lacking = needed.filter((stat) => lacks(key, stat));
  draft.figures ??= {};
  const typed = (draft.figures[key] ??= {});
  typed.wasTried = draft.wasTried;
  const save = () => {
    const stats = Object.fromEntries(lacking.map((stat) => [stat, numberIn(typed[stat])]));
    if (!screen.tap({ do: "stats", ...sideAndUnit(key), stats })) return;
    draft.wasTried = false;
    screen.turnPage();
  };

  return {
    title: _("Figures of %(unit)s", { unit: screen.battle.pieces[key].name }),
    content: html`
      <div class="card stack">
        <p class="soft">${_("Muster needs these for the dice. It keeps them for the rest of the battle.")}</p>
        <div class="field-grid">${lacking.map((stat) => statField(typed, stat, statProblem(stat, typed[stat])))}</div>
      </div>
    `,
    isInvalid: lacking.some((stat) => statProblem(stat, typed[stat])),
    act: save,
    applyLabel: _("Go on"),
  };
}
