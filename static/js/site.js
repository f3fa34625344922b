// What every page needs: the salt for a deal, sharing a link, and the offline page.

const DEALS_KEPT = 50;

// Adds this browser's salt, and remembers which commitment it had seen by then.
function addSalt(form) {
  const { salt, commitment } = form.elements;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  salt.value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    const deals = JSON.parse(localStorage.deals ?? "[]");
    localStorage.deals = JSON.stringify([[commitment.value, salt.value], ...deals].slice(0, DEALS_KEPT));
  } catch {
    // Storage may be off. The deal is just as fair without this memory.
  }
}

document.addEventListener("submit", ({ target }) => target.elements.salt && addSalt(target), true);

async function share(button) {
  const url = button.dataset.share;
  if (navigator.share) return navigator.share({ url }).catch(() => {});
  document.getElementById("link").select();
  // Only secure pages have the clipboard, and a server on a home network is not one.
  const copied = await navigator.clipboard?.writeText(url).then(() => true, () => false);
  if (copied || document.execCommand("copy")) button.textContent = button.dataset.done;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-share]");
  if (button) share(button);
});

// A page brought back from memory would show an old board, or a commitment that is used up.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
