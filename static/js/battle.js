// Sends a battle's taps in order. A tap waits in this browser's storage until the server has answered for it,
// and carries an id, so that neither a reload nor a second try can lose it or count it twice.

const table = document.getElementById("battle");
const trouble = document.getElementById("tap-trouble");
const KEY = `muster ${table.dataset.url}`;
const RETRY_PAUSE = 5000;
const REASONS = {
  403: "this page has expired: reload it.",
  404: "this battle is gone, or is not yours.",
  429: "too many requests.",
};

const forms = new Map(); // the form that a waiting tap came from, to clear once it is taken
let waiting = [];
let sending = false;
let failure = "";
let refusal = "";
let timer;

// Storage can be switched off. Taps then wait in memory, and leaving the page asks first.
function stored(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

// Counters and ticks show a tap at once, so that play can go on while it waits. The turn waits for the server.
function showWaiting() {
  const taps = [];
  for (const tap of waiting.map((text) => Object.fromEntries(new URLSearchParams(text)))) {
    if (tap.do === "undo") taps.pop();
    else taps.push(tap);
  }
  for (const piece of table.querySelectorAll(".piece")) {
    const own = taps.filter((tap) => piece.id === `piece-${tap.side}-${tap.unit}`);
    for (const counter of piece.querySelectorAll("[data-counts]")) {
      const counted = own.filter((tap) => tap.do === counter.dataset.counts);
      const spent = counted.reduce((sum, tap) => sum + Number(tap.amount), 0);
      counter.textContent = Math.max(0, counter.dataset.saved - spent);
      counter.classList.toggle("waiting", !!failure && spent !== 0);
      if (spent) {
        for (const button of counter.closest(".counter").querySelectorAll("button")) button.disabled = false;
      }
    }
    for (const tick of piece.querySelectorAll("[aria-pressed]")) {
      const fields = new URLSearchParams(tick.dataset.tap);
      const last = own.findLast((tap) => tap.do === fields.get("do") && (tap.which ?? null) === fields.get("which"));
      if (!last) continue;
      tick.ariaPressed = String(last.amount === "1");
      fields.set("amount", 1 - last.amount);
      tick.dataset.tap = fields;
    }
    if (own.length) piece.closest("[data-digest]").dataset.digest = ""; // so that the server draws it again
  }
  const turnIsWaiting = taps.some((tap) => ["next", "draw", "roll"].includes(tap.do));
  document.getElementById("next").disabled = !!failure && turnIsWaiting;
}

function show() {
  showWaiting();
  const taps = `${waiting.length} tap${waiting.length === 1 ? " is" : "s are"}`;
  const unsaved = failure && waiting.length;
  trouble.hidden = !unsaved && !refusal;
  trouble.firstElementChild.textContent = unsaved ? `${taps} not saved yet: ${failure} Muster keeps trying.` : refusal;
  trouble.lastElementChild.textContent = unsaved ? "Try now" : "OK";
  document.getElementById("tap-state").textContent = savingState();
}

function savingState() {
  if (!waiting.length) return "Saved";
  return failure ? "Not saved" : "Saving…";
}

function redraw(html) {
  const reply = document.createElement("template");
  reply.innerHTML = html;
  const wasOver = !!document.querySelector("[data-show]");
  for (const fresh of [...reply.content.children]) {
    const region = document.getElementById(fresh.id);
    const keep = (name, element) => name === "open" || (name === "value" && !element.readOnly);
    region.dataset.digest = fresh.dataset.digest;
    Idiomorph.morph(region, [...fresh.childNodes], {
      morphStyle: "innerHTML",
      callbacks: { beforeAttributeUpdated: (name, element) => !keep(name, element) },
    });
  }
  if (!wasOver) document.querySelector("[data-show]")?.click();
}

async function post(tap) {
  const body = new URLSearchParams(tap);
  const regions = [...document.querySelectorAll("[data-digest]")];
  body.set("held", regions.map((region) => `${region.id}:${region.dataset.digest}`).join(" "));
  const headers = { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "" };
  const signal = AbortSignal.timeout(10_000);
  const response = await fetch(table.dataset.url, { method: "POST", body, headers, signal });
  if (response.status === 200 || response.status === 422) return response.json();
  const reason = REASONS[response.status] ?? `the server had a fault (${response.status}).`;
  throw Object.assign(new Error(), { reason });
}

// With nothing waiting it only asks what has changed, as another device may have tapped.
async function send() {
  clearTimeout(timer);
  if (sending) return;
  sending = true;
  try {
    do {
      const [tap] = waiting;
      const reply = await post(tap);
      waiting = waiting.filter((other) => other !== tap);
      stored(() => localStorage.setItem(KEY, JSON.stringify(kept().filter((other) => other !== tap))));
      failure = "";
      refusal = reply.refusal || refusal;
      const form = forms.get(tap);
      if (form && !reply.refusal) {
        form.reset();
        form.closest("details")?.removeAttribute("open");
      }
      redraw(reply.html);
      show();
    } while (waiting.length);
  } catch (error) {
    failure = error.reason ?? "Muster cannot be reached.";
    if (waiting.length) timer = setTimeout(send, RETRY_PAUSE);
  }
  sending = false;
  show();
}

const kept = () => JSON.parse(localStorage.getItem(KEY) ?? "[]");

function enqueue(control, form) {
  const fields = form ? new URLSearchParams(new FormData(form)) : "";
  const id = `id=${Date.now()}-${Math.random().toString(36).slice(2)}`;
  const subject = control.closest("[data-of]")?.dataset.of;
  const tap = [subject, control.dataset.tap, `${fields}`, id].filter(Boolean).join("&");
  waiting.push(tap);
  forms.set(tap, form);
  stored(() => localStorage.setItem(KEY, JSON.stringify([...kept(), tap])));
  refusal = "";
  show();
  send();
}

const places = {}; // how far each pane was scrolled
const leavePane = () => (places[history.state.pane] = scrollY);

function showPane(value, turned) {
  document.querySelector(`[name=pane][value="${value}"]`).checked = true;
  history.replaceState({ pane: value }, "");
  if (value in places) scrollTo(0, places[value]);
  else if (turned) document.getElementById(`pane-${value}`).scrollIntoView();
}

table.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.tap) enqueue(button);
  if (button?.dataset.show) {
    showPane(button.dataset.show);
    document.getElementById("outcome").scrollIntoView();
  }
  if (button?.parentElement === trouble) {
    refusal = "";
    show();
    send();
  }
});
table.addEventListener("submit", (event) => {
  if (!event.target.dataset.tap) return;
  event.preventDefault();
  enqueue(event.target, event.target);
});
table.querySelector(".switch").addEventListener("pointerdown", leavePane);
table.addEventListener("change", ({ target }) => target.name === "pane" && showPane(target.value, true));
document.addEventListener("visibilitychange", () => document.hidden || send());
addEventListener("online", send);
addEventListener("beforeunload", (event) => waiting.length && !stored(kept) && event.preventDefault());

showPane(history.state?.pane ?? document.querySelector("[data-show]")?.dataset.show ?? 0);
stored(() => (waiting = kept()));
show();
if (waiting.length) send();
