// Asks the server, and decides when it counts as absent.

const DEADLINE_MS = 3000; // for what the device has a copy of
const BACKGROUND_DEADLINE_MS = 20_000; // nobody is waiting
const ABSENCE_MS = 10_000; // how long one failure speaks for the requests that follow it
const GATEWAY_FAULTS = [502, 503, 504]; // a proxy's word that Muster is not behind it

let lastFailure = -Infinity;

function hasJustFailed() {
  return Date.now() - lastFailure < ABSENCE_MS;
}

// Remembers whether the server has answered, and passes the reply on.
function noted(reply) {
  lastFailure = reply ? -Infinity : Date.now();
  return reply;
}

// Gives the whole reply, or null. A network can stall half way through one, so the deadline covers its body too.
async function fetchWithin(deadline, request, options = {}) {
  const stopper = new AbortController(); // iOS 15 has no AbortSignal.timeout
  const timer = setTimeout(() => stopper.abort(), deadline);
  try {
    const reply = await fetch(request, { ...options, signal: stopper.signal });
    await reply.clone().arrayBuffer();
    return GATEWAY_FAULTS.includes(reply.status) ? null : reply;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// For a request that a player is waiting on.
async function fetchPromptly(request, options) {
  return noted(await fetchWithin(DEADLINE_MS, request, options));
}

// The worker's own address costs the server nothing to answer.
async function isServerAlive() {
  return Boolean(await fetchPromptly(location.href, { method: "HEAD", cache: "no-store" }));
}

// Gives the reply, or null. Odds and downloads can take long, so this waits for as long as the server shows life.
async function fetchPatiently(request) {
  const stopper = new AbortController();
  let isSettled = false;

  async function checkForLife() {
    if (isSettled) return;
    if (await isServerAlive()) setTimeout(checkForLife, DEADLINE_MS);
    else if (!isSettled) stopper.abort();
  }
  setTimeout(checkForLife, hasJustFailed() ? 0 : DEADLINE_MS);

  const reply = await fetch(request, { signal: stopper.signal }).catch(() => null);
  isSettled = true;
  // Muster's own health check can answer 503, and says why.
  if (GATEWAY_FAULTS.includes(reply?.status)) return (await isServerAlive()) ? reply : null;
  return noted(reply);
}
