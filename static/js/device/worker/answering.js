// Chooses between the server and a copy, for each request. The server comes first.

// Anything else goes to the network as if there were no worker.
function isForTheWorker(request) {
  const isOwn = new URL(request.url).origin === location.origin;
  // htmx wants a part of a page, which a copy of the whole would spoil.
  return isOwn && request.method === "GET" && !request.headers.has("HX-Request");
}

async function answer(request) {
  const { pathname, search } = new URL(request.url);
  if (pathname.startsWith(SITE.staticAddress)) return answerWithFile(request, pathname);
  const record = await readRecord();
  if (request.mode === "navigate") return answerWithPage(request, record, pathname);
  return fromServerOr(await heldCopy(entryAt(record, pathname + search)), request);
}

async function answerWithFile(request, path) {
  const file = await heldFile(path);
  return file && SITE.hasHashedFiles ? file : fromServerOr(file, request);
}

// For what a page asks for. If the page itself has just waited in vain, its parts do not each wait again.
async function fromServerOr(copy, request) {
  if (!copy) return fetch(request);
  if (hasJustFailed()) return copy;
  return (await fetchPromptly(request)) ?? copy;
}

// A page always tries the server, so that one which has come back is noticed at once.
async function answerWithPage(request, record, path) {
  const copy = await heldCopy(entryAt(record, path) ?? fallbackFor(record, path));
  if (copy) return (await fetchPromptly(request)) ?? copy;

  const offlinePage = await heldCopy(entryAt(record, SITE.offlineAddress), 503);
  if (!offlinePage) return fetch(request);
  return (await fetchPatiently(request)) ?? offlinePage;
}

function fallbackFor(record, path) {
  const fallback = record.fallbacks.find(({ pattern }) => new RegExp(pattern).test(path));
  return fallback && entryAt(record, fallback.address);
}
