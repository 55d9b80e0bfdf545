// Shows a control's aria-description on hover, focus or tap. After the ⚠ comes why a dashed option is a problem.

const GAP_PX = 8;

const tip = document.getElementById("tip");
let shownFor = null;
let isTouch = false; // the last pointer was a finger or a pen, which cannot hover

// With no control, or one that has no description, it hides the tip.
function showTip(control) {
  shownFor = control;
  const text = control?.getAttribute("aria-description");
  tip.hidden = !text;
  if (!text) return;
  tip.textContent = text.replace(/ ?⚠/, "\n⚠").trim();
  placeTip(control.getBoundingClientRect());
}

function hideTip() {
  showTip(null);
}

// Above the control if there is room under the page's header, or else below it, and never off either side.
function placeTip(controlBox) {
  const { width, height } = tip.getBoundingClientRect();
  const above = controlBox.top - height - GAP_PX;
  const below = controlBox.bottom + GAP_PX;
  const fitsAbove = above > document.querySelector(".top").offsetHeight;
  const furthestRight = document.documentElement.clientWidth - width - GAP_PX;
  tip.style.top = `${fitsAbove ? above : below}px`;
  tip.style.left = `${Math.max(GAP_PX, Math.min(controlBox.left, furthestRight))}px`;
}

function describedControl(event) {
  return event.target.closest?.("[aria-description]") ?? null;
}

document.addEventListener("pointerover", (event) => {
  isTouch = event.pointerType !== "mouse";
  if (!isTouch) showTip(describedControl(event));
});

document.addEventListener("click", (event) => {
  if (isTouch) showTip(describedControl(event));
});

document.addEventListener("focusin", (event) => showTip(describedControl(event)));
document.addEventListener("focusout", hideTip);

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") hideTip();
});

// Tabbing to a control can scroll the page to it. Any other scroll puts the tip away.
addEventListener("scroll", () => {
  const stillPointedAt = shownFor?.matches(isTouch ? ":focus-visible" : ":focus-visible, :hover");
  showTip(stillPointedAt ? shownFor : null);
}, { capture: true });

// A tap chooses the option, and the reply then drops its warning. The tip keeps it for whoever cannot hover.
document.addEventListener("htmx:afterRequest", () => {
  if (!isTouch) showTip(shownFor?.isConnected ? shownFor : null);
});
