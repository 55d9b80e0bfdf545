// What every page needs: copy buttons, one submit for a double click, and no stale page after Back.

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy"); // over plain HTTP there is no navigator.clipboard
  }
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const label = (button.dataset.label ??= button.textContent);
  const copied = await copy(document.getElementById(button.dataset.copy));
  button.textContent = copied ? "Copied ✓" : "Selected: copy it by hand";
  button.focus();
  setTimeout(() => (button.textContent = label), 2500);
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());

document.querySelector("[data-submit-on-change]")?.addEventListener("change", ({ target }) => target.form.submit());

let lastSubmit = -Infinity;
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/); // signing in from another tab renews it
  if (token) event.target.elements.csrfmiddlewaretoken.value = token[1];
  if (event.timeStamp - lastSubmit < 1500) event.preventDefault();
  else lastSubmit = event.timeStamp;
});

addEventListener("pageshow", (event) => event.persisted && location.reload());
