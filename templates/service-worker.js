// Keeps one page for when the server is out of reach. Games are never served from here.
// The language and the files' names are in this text, so a change of either installs it anew.
const CACHE = "offline-{{ LANGUAGE_CODE }}";
const PAGE = "{% url 'offline' %}";
const FILES = [
  "{% static 'css/base.css' %}",
  "{% static 'css/page.css' %}",
  "{% static 'js/site.js' %}",
  "{% static 'art/deck.svg' %}",
  "{% static 'art/ornament.svg' %}",
];

self.addEventListener("install", (event) => {
  event.waitUntil(refill().then(() => self.skipWaiting()));
});

async function refill() {
  for (const name of await caches.keys()) await caches.delete(name);
  await (await caches.open(CACHE)).addAll([PAGE, ...FILES]);
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.mode === "navigate" && request.method === "GET") {
    event.respondWith(fetch(request).catch(() => caches.match(PAGE, { ignoreVary: true })));
  } else if (FILES.includes(path)) {
    event.respondWith(caches.match(path, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});
