// Keeps one page for when the server is out of reach. Games are never served from here.
// The language and the files' names are in this text, so a change of either installs it anew.
const CACHE = "offline"; // {{ LANGUAGE_CODE }}
const PAGE = "{% url 'offline' %}";
const FILES = [
  "{% static 'css/base.css' %}",
  "{% static 'css/page.css' %}",
  "{% static 'js/dom.js' %}",
  "{% static 'js/forms.js' %}",
  "{% static 'js/notice.js' %}",
  "{% static 'js/settings.js' %}",
  "{% static 'js/options.js' %}",
  "{% static 'js/site.js' %}",
  "{% static 'js/store.js' %}",
  "{% static 'js/taps.js' %}",
  "{% static 'js/times.js' %}",
  "{% static 'art/deck.svg' %}",
  "{% static 'art/ornament.svg' %}",
];

// addAll stores everything or nothing, so a failed update leaves the old page whole.
self.addEventListener("install", (event) => {
  const filled = caches.open(CACHE).then((cache) => cache.addAll([PAGE, ...FILES]));
  event.waitUntil(filled.then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(dropOldFiles()));

async function dropOldFiles() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (![PAGE, ...FILES].includes(new URL(request.url).pathname)) await cache.delete(request);
  }
}

// A notification's tag is the address of its table.
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringForward(event.notification.tag));
});

async function bringForward(path) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  return tab ? tab.focus() : clients.openWindow(path);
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
