// After one visit the site opens with no network. A page is fetched afresh if it can be, and names its own build.
const FILES = ["the files"];
const PREFIX = `linkage-tutor ${self.registration.scope} `;
const CACHE = PREFIX + "${app}";

self.addEventListener("install", (event) => {
  const requests = FILES.map((name) => new Request(name, { cache: name.startsWith("app-") ? "default" : "reload" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== CACHE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { url, mode } = event.request;
  const cached = () => caches.match(url.replace(/index\.html(?=$|[?#])/, ""), { cacheName: CACHE, ignoreSearch: true });
  if (mode === "navigate") {
    const fresh = fetch(event.request, { cache: "no-cache", signal: AbortSignal.timeout(4000) });
    event.respondWith(fresh.catch(async () => (await cached()) ?? fetch(event.request)));
  } else {
    event.respondWith(cached().then((response) => response ?? fetch(event.request)));
  }
});
