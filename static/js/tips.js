// Shows a control's aria-description on hover, focus or tap. After the ⚠ comes why a dashed option is a problem.

const tip = document.getElementById("tip");
const GAP = 8;
let shownFor = null;
let tapped = false;

function show(control) {
  shownFor = control;
  const text = control?.getAttribute("aria-description");
  tip.hidden = !text;
  if (!text) return;
  tip.textContent = text.replace(/ ?⚠/, "\n⚠").trim();
  const around = control.getBoundingClientRect();
  const { width, height } = tip.getBoundingClientRect();
  const fitsAbove = around.top - height - GAP > document.querySelector(".top").offsetHeight;
  tip.style.top = `${fitsAbove ? around.top - height - GAP : around.bottom + GAP}px`;
  tip.style.left = `${Math.max(GAP, Math.min(around.left, document.documentElement.clientWidth - width - GAP))}px`;
}

const described = (event) => event.target.closest?.("[aria-description]") ?? null;

document.addEventListener("pointerover", (event) => {
  tapped = event.pointerType !== "mouse";
  if (!tapped) show(described(event));
});
document.addEventListener("click", (event) => tapped && show(described(event)));
document.addEventListener("focusin", (event) => show(described(event)));
document.addEventListener("focusout", () => show(null));
document.addEventListener("keydown", (event) => event.key === "Escape" && show(null));
// Tabbing to a control can scroll the page to it. Any other scroll puts the tip away.
addEventListener("scroll", () => show(shownFor?.matches(tapped ? ":focus-visible" : ":focus-visible, :hover") ? shownFor : null), true);
// A tap chooses the option, and the reply then drops its warning. The tip keeps it for whoever cannot hover.
document.addEventListener("htmx:afterRequest", () => tapped || show(shownFor?.isConnected ? shownFor : null));
