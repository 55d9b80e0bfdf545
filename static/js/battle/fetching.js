// A request that is given up when the network hangs. iOS 15 has no AbortSignal.timeout.

export const SLOW_MS = 4000; // a slower server counts as none
export const HELD_COPY_MS = 8000; // the service worker first waits for the server, and then gives its copy

// Gives the reply, or null.
export async function fetchWithin(milliseconds, address, options = {}) {
  const stopper = new AbortController();
  const timer = setTimeout(() => stopper.abort(), milliseconds);
  try {
    return await fetch(address, { ...options, signal: stopper.signal });
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// The service worker never answers for its own file, so a reply can only be the server's.
export async function serverAnswers() {
  const { worker } = document.getElementById("device").dataset;
  const reply = await fetchWithin(SLOW_MS, worker, { method: "HEAD", cache: "no-store" });
  return Boolean(reply?.ok && !reply.redirected);
}
