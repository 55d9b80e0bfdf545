// The odds page is one form. Each reply is morphed in, so that focus and open tables stay as they are.

const form = document.getElementById("odds");
const failed = document.getElementById("odds-failed");

form.addEventListener("htmx:afterOnLoad", ({ detail: { xhr } }) => {
  failed.hidden = xhr.status === 200;
  if (!failed.hidden) return;
  const typing = (element) => element === document.activeElement && element.id === "range";
  Idiomorph.morph(form, xhr.responseText, {
    morphStyle: "innerHTML",
    callbacks: { beforeAttributeUpdated: (name, element) => name !== "open" && !(name === "value" && typing(element)) },
  });
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  history.replaceState(null, "", `?${query}`);
});
for (const name of ["htmx:sendError", "htmx:timeout"]) form.addEventListener(name, () => (failed.hidden = false));
