// The table: decides which boards are swapped in, and tells the other modules of each.

import { callPlayer } from "./call.js";
import { windClock } from "./clock.js";
import { boardArrived, connect } from "./connection.js";
import { board, incomingBoard, one } from "./dom.js";
import { noteFocus, restoreFocus } from "./keyboard.js";
import { hushRepeats } from "./memory.js";
import "./menu.js";
import { prepareMotion, startMotion } from "./motion.js";
import { refreshPlay } from "./play.js";
import "./pointer.js";
import { tellNews } from "./voice.js";

document.addEventListener("htmx:before:swap", (event) => {
  const next = incomingBoard(event);
  const answer = event.detail.ctx.answer ?? {};
  answer.refusal = next && one("#prompt.refused", next)?.textContent;
  const ahead = Number(next?.dataset.version) - Number(board().dataset.version);
  answer.fresh = ahead > 0;
  if (!answer.fresh && !(ahead === 0 && answer.whole)) return event.preventDefault();
  noteFocus();
  prepareMotion(next);
});

document.addEventListener("htmx:after:swap", () => {
  tellNews();
  refreshPlay();
  startMotion();
  restoreFocus();
  hushRepeats();
  windClock();
  boardArrived();
  callPlayer();
});

// A tap made before the scripts had loaded was a plain form post, and left its address behind.
history.replaceState(null, "", one("#play").dataset.poll);
refreshPlay();
restoreFocus();
hushRepeats();
windClock();
callPlayer();
connect();
