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
  const earlier = await caches.match(ON_DEMAND);
  if (earlier) await cache.put(ON_DEMAND, earlier);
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
  if (kept) return kept;
  const response = await fetch(request);
  // A school's sign-in page may answer in its place, and must not be kept for good.
  const isPage = response.redirected || response.headers.get("Content-Type")?.includes("html");
  if (request.url.endsWith(ON_DEMAND) && response.ok && !isPage) {
    const copy = response.clone();
    void caches.open(CACHE).then((cache) => cache.put(request, copy));
  }
  return response;
}

addEventListener("install", (event) => (event as Lifecycle).waitUntil(install()));
addEventListener("activate", (event) => (event as Lifecycle).waitUntil(activate()));
addEventListener("fetch", (event) =>
  (event as Fetch).respondWith(answer((event as Fetch).request)),
);

export {};
