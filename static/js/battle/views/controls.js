// The small controls that every part of the battle page is made of.
import { html, nothing } from "../../../vendor/lit-html.js";
import { cardOf } from "../engine/state.js";
import { _ } from "../text.js";

// A button that is off keeps its place and its focus, so that the next one does not slide under the finger.
export function button(content, act, { kind = nothing, isOff = false, label = nothing, opens = nothing } = {}) {
  return html`
    <button
      type="button"
      class=${kind}
      aria-label=${label}
      aria-disabled=${isOff || nothing}
      data-opens=${opens}
      @click=${() => isOff || act()}
    >${content}</button>
  `;
}

export function chip(content, isOn, set) {
  const toggle = () => set(!isOn);
  return html`<button type="button" class="choice" aria-pressed=${Boolean(isOn)} @click=${toggle}>${content}</button>`;
}

// A button that sits among chips.
export function smallButton(content, act) {
  return button(content, act, { kind: "choice" });
}

export function sheetButton(screen, kind, label, look = nothing) {
  return button(label, () => screen.openSheet(kind), { kind: look, opens: kind });
}

// One of several. Each option is a value and its label.
export function chips(label, options, chosen, choose) {
  return html`<div class="choices" role="group" aria-label=${label}>
    ${options.map(([value, text]) => chip(text, value === chosen, () => choose(value)))}
  </div>`;
}

export function menu(label, options, chosen, choose) {
  const take = ({ target }) => choose(options[target.selectedIndex][0]);
  return html`<select class="choice" aria-label=${label} @input=${take}>
    ${options.map(([value, text]) => html`<option .selected=${value === chosen}>${text}</option>`)}
  </select>`;
}

// A whole number with a button on each side. `value` may be null, for a figure that is not known yet.
// With `waitsForTheWhole`, typing 12 sets it once, and not first to 1.
export function stepper(label, value, set, options) {
  const { least = 0, most, after = nothing, spoken = label, waitsForTheWhole = false } = options;
  const within = (number) => Math.min(Math.max(number, least), most);
  const typedIn = (input) => (/^-?\d+$/.test(input.value.trim()) ? Number(input.value) : null);

  const whileTyping = ({ target }) => {
    const typed = typedIn(target);
    // The 1 of 12 may be too low, and is not the figure yet.
    if (waitsForTheWhole || typed === null || typed < least) return;
    if (typed > most) target.value = most;
    set(within(typed));
  };
  const whenDone = ({ target }) => {
    const typed = typedIn(target);
    target.value = typed === null ? (value ?? "") : within(typed);
    if (typed !== null && within(typed) !== value) set(within(typed));
  };
  // Enter ends the figure. It must not apply a sheet that is half filled in.
  const onEnter = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.target.dispatchEvent(new Event("change", { bubbles: true }));
    event.target.select();
  };

  // Until there is a figure, the first button gives the lowest.
  const less = value === null
    ? { label: `${spoken}: ${least}` }
    : { label: _("%(figure)s: one less", { figure: spoken }), isOff: value <= least };
  const more = { label: _("%(figure)s: one more", { figure: spoken }), isOff: value !== null && value >= most };
  return html`<div class="count">
    <span>${label}</span>
    ${button(value === null ? least : "−", () => set(within((value ?? 0) - 1)), less)}
    <input
      inputmode="numeric"
      autocomplete="off"
      placeholder="?"
      aria-label=${spoken}
      .value=${String(value ?? "")}
      @focus=${({ target }) => target.select()}
      @input=${whileTyping}
      @change=${whenDone}
      @keydown=${onEnter}
    />
    ${button("+", () => set(within((value ?? 0) + 1)), more)} ${after}
  </div>`;
}

// A field of a sheet, whose text is kept in the draft under its name.
export function field(draft, name, label, { problem, inputmode = nothing } = {}) {
  const shown = draft.wasTried && problem;
  return html`<div class="field">
    <label for="field-${name}">${label}</label>
    <input
      id="field-${name}"
      autocomplete="off"
      inputmode=${inputmode}
      aria-invalid=${shown ? "true" : nothing}
      aria-describedby=${shown ? `problem-${name}` : nothing}
      .value=${draft[name] ?? ""}
      @input=${({ target }) => (draft[name] = target.value)}
    />
    ${shown ? html`<p class="problem" id="problem-${name}">${problem}</p>` : nothing}
  </div>`;
}

export function icon(battle, key) {
  const address = cardOf(battle, key)?.icon ?? battle.rules.typed_in_icon;
  const colour = battle.sides[battle.pieces[key].side].colour;
  return html`<img class="icon ${colour ? `colour-${colour}` : "no-colour"}" src=${address} alt="" />`;
}

export const when = (isSo, draw) => (isSo ? draw() : nothing);

// Paragraphs that show only if they have a text, so that `note(isSo && text)` needs no `when`.
const paragraph = (look) => (text) => when(text, () => html`<p class=${look}>${text}</p>`);
export const note = paragraph("soft");
export const reminder = paragraph("remember");
export const warning = paragraph("problem");

// For a control that only keeps its answer.
export const setter = (answers, name) => (value) => (answers[name] = value);

export const labelled = (terms) => terms.map(({ label, text }) => html`<p><b>${label}.</b> ${text}</p>`);
