// Steps through a finished game. Each position is a board from the server.

import { all, incomingBoard, one } from "./dom.js";
import { toggle } from "./menu.js";
import { prepareMotion, startMotion } from "./motion.js";
import { notify, words } from "./notice.js";
import { tellNews } from "./voice.js";

const BEAT = 900;
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

const scrubber = one("#scrubber");
const autoplay = one("#autoplay");
const allHands = one("#all-hands");
let loading = false;
let timer;

const isOn = (button) => button.getAttribute("aria-pressed") === "true";
const address = () => `${location.pathname}?at=${scrubber.value}${isOn(allHands) ? "&hands=all" : ""}`;

// One request at a time, so a fast scrub skips positions and always ends on the right one.
async function load() {
  if (loading) return;
  loading = true;
  for (let shown; shown !== address(); ) {
    shown = address();
    await htmx.ajax("GET", shown, { source: "#player", target: "#board", swap: "outerMorph" });
  }
  loading = false;
  history.replaceState(null, "", address());
  one("[name=next]").value = address();
  for (const link of all('#menu a[href*="?"]')) {
    const query = new URLSearchParams(link.search);
    query.set("at", scrubber.value); // so that the way back leads to this move
    link.search = query;
  }
  markMove();
}

function markMove() {
  for (const move of all("[data-at]")) {
    if (move.dataset.at === scrubber.value) move.setAttribute("aria-current", "step");
    else move.removeAttribute("aria-current");
  }
}

function go(at) {
  scrubber.value = Math.max(0, Math.min(at, scrubber.max));
  load();
}

function setPlaying(on) {
  clearInterval(timer);
  if (!toggle(autoplay, on)) return;
  go(scrubber.value === scrubber.max ? 0 : scrubber.valueAsNumber + 1);
  timer = setInterval(() => {
    if (!loading) go(scrubber.valueAsNumber + 1);
    if (scrubber.value === scrubber.max) setPlaying(false);
  }, BEAT);
}

function jump(at) {
  setPlaying(false);
  go(at);
}

addEventListener("boardchanged", load);
scrubber.addEventListener("input", () => jump(scrubber.valueAsNumber));
autoplay.addEventListener("click", () => setPlaying(!isOn(autoplay)));
allHands.addEventListener("click", () => (toggle(allHands), load()));

document.addEventListener("click", ({ target }) => {
  const { step, at, open } = target.closest("button")?.dataset ?? {};
  if (step) jump(scrubber.valueAsNumber + Number(step));
  if (at) jump(Number(at));
  if (open === "moves") one("[aria-current]")?.focus();
});

document.addEventListener("keydown", (event) => {
  if (one("dialog[open]") || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in KEYS) jump(scrubber.valueAsNumber + KEYS[event.key]);
  else if (event.key === " " && !event.target.closest("button")) setPlaying(!isOn(autoplay));
  else return;
  event.preventDefault();
});

document.addEventListener("htmx:before:swap", (event) => {
  const next = incomingBoard(event);
  if (next) prepareMotion(next);
  else event.preventDefault();
});
document.addEventListener("htmx:after:swap", () => (tellNews(), startMotion()));
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  notify("poll", ctx.response?.status !== 200 && words.offline);
  if (!ctx.response) setTimeout(load, 2000);
});

markMove();
