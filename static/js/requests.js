// Asks the server through htmx, and keeps track of what stands in the way when that fails.

const TROUBLE_BY_STATUS = {
  0: "offline",
  401: "signed-out",
  403: "expired",
  429: "offline",
  502: "offline",
  503: "offline",
  504: "offline",
  507: "no-room",
};
export const NO_REPLY = { status: 0 };

let trouble = null;

// Null, "offline", "signed-out", "expired" or "no-room", as of the last reply.
// Each may pass, so what met it is tried again.
export function currentTrouble() {
  return trouble;
}

export function isPassingTrouble(reply) {
  return reply.status in TROUBLE_BY_STATUS;
}

// Who the page was drawn for. An account's page also has the key of the guest who signed in to it.
export function visitorKeys() {
  return document.querySelector("[data-visitor-keys]").dataset.visitorKeys.split(" ");
}

// Signing in from another tab renews the token, so it is read at sending.
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
}

// Gives the XMLHttpRequest, or just a status of 0. The caller decides what is drawn.
export async function ask(source, method, address, { values = {}, owner = visitorKeys()[0] } = {}) {
  const headers = {
    "X-CSRFToken": csrfToken(),
    "Muster-Owner": owner,
  };
  let reply = NO_REPLY;
  const handler = (_element, { xhr }) => (reply = xhr);
  await htmx.ajax(method, address, { source, values, headers, handler }).catch(() => {});
  return reply;
}

export function noteTrouble(reply) {
  trouble = TROUBLE_BY_STATUS[reply.status] ?? null;
}
