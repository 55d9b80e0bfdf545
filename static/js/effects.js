// "+ Another effect" goes out of sight once its row is open, so the focus moves on to the row's first menu.

document.addEventListener("click", (event) => {
  const row = event.target.closest(".effects summary")?.parentElement;
  if (!row) return;
  event.preventDefault(); // the browser would open it only afterwards, and a hidden menu takes no focus
  row.open = true;
  row.querySelector("select").focus();
});
