// The service worker, which keeps one whole version of the site for use with no network.

interface Lifecycle extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface Fetch extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

const scope = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
};
// Other copies of the site may share this origin, each under a path of its own.
const PREFIX = `sanmoku ${scope.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  // An open page has loaded all of its own version already, so it loses nothing by this.
  await scope.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const isHome = request.url.split(/[?#]/)[0] === scope.registration.scope;
  const kept = await caches.match(isHome ? "index.html" : request, { cacheName: CACHE });
  return kept ?? fetch(request);
}

addEventListener("install", (event) => (event as Lifecycle).waitUntil(install()));
addEventListener("activate", (event) => (event as Lifecycle).waitUntil(activate()));
addEventListener("fetch", (event) =>
  (event as Fetch).respondWith(answer((event as Fetch).request)),
);

export {};
