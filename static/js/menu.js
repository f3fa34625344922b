// Dialogs and settings, at the table and in a replay.

import { all, csrfToken, one } from "./dom.js";

function save(name, on) {
  const body = new URLSearchParams({ [name]: on ? "on" : "off", csrfmiddlewaretoken: csrfToken() });
  fetch(one("#settings").action, { method: "POST", body, keepalive: true }).catch(() => {});
}

export function toggle(button, on = button.getAttribute("aria-pressed") !== "true") {
  button.setAttribute("aria-pressed", on);
  return on;
}

document.addEventListener("click", (event) => {
  const { target, x, y } = event;
  const opener = target.closest("[data-open]");
  const box = target.getBoundingClientRect();
  const onBackdrop = target.matches("dialog") && (x < box.left || x > box.right || y < box.top || y > box.bottom);
  if (opener || onBackdrop || target.closest("[data-close]")) all("dialog[open]").forEach((dialog) => dialog.close());
  if (opener) document.getElementById(opener.dataset.open).showModal();
});

one("#sound").addEventListener("click", () => save("sound", toggle(one("#sound"))));

one("#settings").addEventListener("change", ({ target }) => {
  save(target.name, target.checked);
  if (target.name === "four_colours") document.body.classList.toggle("four-colours", target.checked);
});

if (location.hash === "#menu") one("#menu").showModal();
