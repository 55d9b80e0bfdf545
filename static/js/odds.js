// The tabs and "Swap sides" carry the choices in their addresses, which each reply renews.
// So one that is pressed while a reply is on its way is followed when that has come.

const form = document.getElementById("odds");
let waitingLink = null;

form.addEventListener("click", (event) => {
  const link = event.target.closest("#tabs a, #swap-sides");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || opensElsewhere || !form.matches(".htmx-request")) return;
  event.preventDefault();
  waitingLink = link;
});

// A player who makes another choice has decided to stay. This runs before htmx gives up the earlier request.
form.addEventListener("change", () => (waitingLink = null), { capture: true });

form.addEventListener("htmx:afterRequest", ({ target }) => {
  if (target !== form || !waitingLink) return;
  location.assign(waitingLink.href);
  waitingLink = null;
});
