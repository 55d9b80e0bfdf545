// A request that is given up when the network hangs. iOS 15 has no AbortSignal.timeout.

export const SLOW_MS = 4000; // a slower server counts as none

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
