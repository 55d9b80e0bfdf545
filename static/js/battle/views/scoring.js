// The score, and what counts towards it besides the units: objectives and table quarters.
import { html } from "../../../vendor/lit-html.js";
import { isOver, otherSide, resultOf } from "../engine/state.js";
import { quartersAsSeen } from "../sheets/prizes.js";
import { _, inPoints, points } from "../text.js";
import { button, chips, note, sheetButton, when } from "./controls.js";

const ownFirst = (play) => [play.side, otherSide(play.side)];

export function scoreCard({ battle, play }) {
  const scores = ownFirst(play).map((side) => play.log.score(side));
  const parts = {
    units: _("Units"),
    bonus: _("Bonus"),
    quarters: _("Quarters"),
    objectives: _("Objectives"),
    total: _("Total"),
  };
  const shown = Object.keys(parts).filter((part) =>
    ["units", "total"].includes(part) || scores.some((score) => score[part])
  );
  const result = battle.rules.results[resultOf(scores[0].total, scores[1].total)];
  const line = (part) =>
    html`<tr><th scope="row">${parts[part]}</th>${scores.map((score) => html`<td>${points(score[part])}</td>`)}</tr>`;

  return html`
    <section class="card stack">
      <h2>${play.log.isFinished() ? result : _("Score so far")}</h2>
      <table class="score-sheet">
          <tr><td></td>${ownFirst(play).map((side) => html`<th scope="col">${battle.sides[side].name}</th>`)}</tr>
          ${shown.map(line)}
        </table>
    </section>
  `;
}

// `claim` is given the side, or null for nobody.
function holderChips(play, label, holder, claim) {
  const options = [[null, _("Nobody")], [play.side, _("Yours")], [otherSide(play.side), _("Theirs")]];
  return chips(
    label,
    options,
    holder,
    (side) => side === holder || claim({ side: side ?? holder, amount: side === null ? 0 : 1 }),
  );
}

export function objectivesCard(screen) {
  const { battle, play } = screen;
  const objective = ([unit, { name, points: worth, holder }]) => {
    const remove = () => screen.tapOnce({ do: "drop", unit });
    return html`<div class="prize">
      <p>
        <b>${name}</b> <span class="soft">${inPoints(worth)}</span>
        ${button(_("Remove"), remove, { kind: "as-link", label: _("Remove %(name)s", { name }) })}
      </p>
      ${holderChips(play, name, holder, (fields) => screen.tap({ do: "claim", unit, ...fields }))}
    </div>`;
  };
  if (isOver(battle) && !battle.objectives.size) return "";
  return html`<section class="card stack">
    <h2>${_("Objectives")}</h2>
    ${[...battle.objectives].map(objective)}
    ${when(!isOver(battle), () => sheetButton(screen, "objective", _("Name an objective")))}
  </section>`;
}

function sealState({ battle, play }, side) {
  const army = battle.sides[side].name;
  if (!(side in battle.seals)) return _("%(army)s: not sealed.", { army });
  if (play.log.shownFigures(side).length) return "";
  return play.log.hasTwoPhones
    ? _("%(army)s: sealed until both players have ended the battle.", { army })
    : _("%(army)s: sealed until the end.", { army });
}

export function quartersCard(screen) {
  const { battle, play } = screen;
  const { log } = play;
  if (isOver(battle) && !log.hasSeals()) return "";

  // With a phone each, a player can look at their own figures. On a shared one, that would show them to both.
  const figuresOf = (side) => (log.hasTwoPhones && side === play.side ? log.figuresOf(side) : log.shownFigures(side));
  const quarter = ({ label, which }) => {
    const [own, enemy] = ownFirst(play).map((side) => figuresOf(side)[which]);
    const worth = [
      own !== undefined && _("yours %(points)s", { points: points(own) }),
      enemy !== undefined && _("theirs %(points)s", { points: points(enemy) }),
    ];
    const hold = (fields) => screen.tap({ do: "hold", which, ...fields });
    return html`<div class="prize">
      <p><b>${label}</b> <span class="soft">${worth.filter(Boolean).join(", ")}</span></p>
      ${holderChips(play, label, battle.holders[which] ?? null, hold)}
    </div>`;
  };
  const sealStates = ownFirst(play).map((side) => sealState(screen, side)).join(" ").trim();
  const isTheOthersGo = !log.hasTwoPhones && play.side in battle.seals && !(otherSide(play.side) in battle.seals);
  const seal = () => screen.openSheet("seal", { side: isTheOthersGo ? otherSide(play.side) : play.side });

  return html`<section class="card stack">
    <h2>${_("Table quarters")}</h2>
    ${note(log.hasSeals() ? sealStates : _("If you play for the quarters, each side seals what each is worth to it."))}
    ${when(log.hasSeals(), () => quartersAsSeen(battle, play.side).map(quarter))}
    ${when(!log.figuresAreShown && !isOver(battle), () => button(_("Seal figures"), seal, { opens: "seal" }))}
  </section>`;
}
