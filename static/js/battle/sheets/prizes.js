// The sheets for what is worth points besides the units: a named objective, and the sealed figures of the quarters.
import { html } from "../../../vendor/lit-html.js";
import { otherSide, OWN, stakesOf, sum } from "../engine/state.js";
import { _, numberIn, points } from "../text.js";
import { button, chips, field, note, setter, when } from "../views/controls.js";
import { drawnNumber } from "./enemy.js";
import { nameProblem, numberProblem, tidied } from "./typed.js";

export function objectiveSheet({ battle }, draft) {
  const { most } = battle.rules;
  draft.unit ??= drawnNumber();
  const problems = { name: nameProblem(draft.name, most.name), points: numberProblem(draft.points, 1, most.points) };
  const isInvalid = Object.values(problems).some(Boolean);
  return {
    title: _("Name an objective"),
    content: html`<div class="card stack">
      ${field(draft, "name", _("Name"), { problem: problems.name })}
      ${field(draft, "points", _("Points for holding it"), { problem: problems.points, inputmode: "numeric" })}
    </div>`,
    isInvalid,
    tap: isInvalid
      ? null
      : { do: "objective", unit: draft.unit, name: tidied(draft.name), figures: [numberIn(draft.points)] },
    applyLabel: _("Add"),
  };
}

// The quarters are stored as the first player sees them. The second sits opposite.
export function quartersAsSeen(battle, side) {
  const { quarters } = battle.rules;
  return quarters.map((label, place) => ({ label, which: side === OWN ? place : quarters.length - 1 - place }));
}

export function sealSheet(screen, draft) {
  const { battle, play } = screen;
  const stakes = stakesOf(battle);
  const quarters = quartersAsSeen(battle, draft.side);

  const typed = battle.rules.quarters.map((_label, which) => draft[`quarter${which}`] ?? "");
  const problems = typed.map((text) => numberProblem(text, stakes.least, stakes.most));
  const figures = typed.map((text) => numberIn(text) ?? 0);
  const isWhole = sum(figures) === stakes.total;
  const isInvalid = problems.some(Boolean) || !isWhole;

  const empty = quarters.filter(({ which }) => !typed[which].trim());
  const shareTheRest = () => {
    let left = stakes.total - sum(figures);
    empty.forEach(({ which }, place) => {
      const share = Math.ceil(left / (empty.length - place));
      draft[`quarter${which}`] = String(share);
      left -= share;
    });
  };
  const canShare = empty.length > 0 && sum(figures) < stakes.total;

  const limits = { total: points(stakes.total), least: points(stakes.least), most: points(stakes.most) };
  const sides = [play.side, otherSide(play.side)].map((side) => [side, battle.sides[side].name]);
  const quarterField = ({ label, which }) =>
    field(draft, `quarter${which}`, label, { problem: problems[which], inputmode: "numeric" });
  return {
    title: _("Seal the quarters"),
    content: html`<div class="card stack">
      ${when(!play.log.hasTwoPhones, () => chips(_("Whose figures"), sides, draft.side, setter(draft, "side")))}
      ${note(_("Share %(total)s points among the quarters in secret, from %(least)s to %(most)s each.", limits))}
      ${note(_("Near and left are as seen from the edge of %(army)s.", { army: battle.sides[draft.side].name }))}
      <div class="field-grid">${quarters.map(quarterField)}</div>
      ${button(_("Share the rest among the empty ones"), shareTheRest, { isOff: !canShare })}
      <p class=${draft.wasTried && !isWhole ? "problem" : "soft"} aria-live="polite">
        ${_("These add up to %(sum)s of %(total)s.", { ...limits, sum: points(sum(figures)) })}
      </p>
    </div>`,
    isInvalid,
    tap: isInvalid ? null : { do: "seal", side: draft.side, figures },
    applyLabel: _("Seal"),
  };
}
