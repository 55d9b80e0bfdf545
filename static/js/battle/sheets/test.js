// The Test sheet: a T&L test of one unit.
import { html } from "../../../vendor/lit-html.js";
import { rollTotal } from "../engine/dice.js";
import { leadershipTest } from "../engine/leadership.js";
import { fighterOf } from "../engine/modifiers.js";
import { _ } from "../text.js";
import { chips, icon, reminder, setter, when } from "../views/controls.js";
import { askForFigures } from "./figures.js";
import { outcomeCard, waitingForWounds } from "./attack.js";
import { leaderMenu, leadershipReasons, otherBonus } from "./leaders.js";
import { isOnTheTable, pickOne } from "./picking.js";
import { spellReminders, unitRules } from "./reminders.js";
import { hasPassed, passOrFail, rollsOf, woundsRoll } from "./rolling.js";

// `said` keeps the leader, the bonus and the attempt. The Cast sheet uses this too, for a spell that can be resisted.
export function testPart(battle, key, said) {
  const fighter = fighterOf(battle, key);
  const leader = isOnTheTable(battle, said.leader) ? fighterOf(battle, said.leader) : null;
  const test = leadershipTest(fighter, { leader, bonus: said.bonus });
  const passed = hasPassed(said, test.dice, (total) => total <= test.leadership);
  const roll = () => rollTotal("test", test.dice, Math.max(test.leadership, 0), "lowest");

  const content = html`<section class="card attack">
    <h3>${icon(battle, key)} <span>${fighter.piece.name}</span></h3>
    <div class="choices">${leaderMenu(battle, fighter, said)}</div>
    <div class="needed">
      <p><b>${_("%(dice)sD6", { dice: test.dice })}</b>
        <span>${test.dice > 2 ? _("keep the lowest two") : _("added up")}</span></p>
      <p><b>${test.leadership}</b> <span>${_("or less passes")}</span></p>
    </div>
    <details class="adjust">
      <summary><span>${leadershipReasons(test)}</span> <u>${_("Adjust")}</u></summary>
      ${otherBonus(said)}
    </details>
    ${passOrFail(said, passed, [_("Passed"), _("Failed")], roll)}
  </section>`;
  return { passed, content };
}

export function testSheet(screen, draft) {
  const { battle } = screen;
  const { key } = draft;
  const begin = (picked) => Object.assign(draft, { key: picked, test: null, said: {}, losses: {} });
  if (!isOnTheTable(battle, key)) return pickOne(screen, _("Who takes a T&L test?"), begin);

  const asking = askForFigures(screen, draft, [[key, ["leadership"]]]);
  if (asking) return asking;

  const { tests } = battle.rules;
  const { facts } = fighterOf(battle, key);
  const hasAny = (some) => [some].flat().some((fact) => facts.has(fact));
  draft.test ??= (tests.find((test) => hasAny(test.usual_for)) ?? tests[0]).key;

  const test = tests.find((each) => each.key === draft.test);
  const { passed, content } = testPart(battle, key, draft.said);
  const losesWounds = passed === false && test.wounds;
  const changes = losesWounds && draft.losses.count ? [{ piece: key, wounds: draft.losses.count }] : [];
  const lacksWounds = losesWounds && draft.losses.count === undefined;
  const waitingFor = passed === undefined ? _("Say whether it passed, or roll.") : lacksWounds && waitingForWounds();
  const rolls = rollsOf(key, draft.said.roll, losesWounds && draft.losses.roll);

  return {
    title: _("T&L test"),
    content: html`
      ${chips(_("Which test"), tests.map((each) => [each.key, each.name]), draft.test, setter(draft, "test"))}
      <p class="soft">${test.occasion}</p>
      ${reminder(hasAny(test.spared_by) && _("This unit does not have to take this test."))}
      ${spellReminders(battle, [key])} ${content}
      ${when(losesWounds, () => html`<div class="card attack">${woundsRoll(battle, draft.losses, test.wounds)}</div>`)}
      ${when(passed === false, () => outcomeCard(battle, changes, test.on_failure))}
      ${unitRules(battle, [key])}
    `,
    tap: waitingFor ? null : { do: "test", pieces: [key], name: test.name, failed: !passed, changes, rolls },
    waitingFor,
  };
}
