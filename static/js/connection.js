// Posts go one at a time, in order, and are repeated until they are answered.
// Boards come by socket, or by polling while there is none.

import { board, csrfToken, one } from "./dom.js";

const POLL_EVERY = 1000;
const SILENCE_WHILE_WAITING = 4000; // a socket can die without closing, so silence is checked
const SILENCE_OTHERWISE = 20000;
const TRIES_AFTER_SERVER_ERROR = 3;

const form = one("#play");
const socket = one("#socket");
const notice = one("#notice");
const troubles = { post: null, poll: null };

let queue = Promise.resolve();
let socketWorks = false;
let lastHeard = performance.now();

const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const isBoard = ({ status, plain }) => status && !plain && (status < 300 || [400, 409].includes(status));
const isPassing = ({ status }) => !status || status === 429 || status > 500;

async function request(method, url, source, values) {
  const answer = { status: 0 };
  await htmx.ajax(method, url, { source, values, answer, target: "#board", swap: "outerMorph" });
  return answer;
}

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const { status, headers } = ctx.response;
  const plain = headers.get("Content-Type")?.startsWith("text/plain") ? ctx.text : "";
  Object.assign(ctx.answer, { status, plain });
});

function report(kind, answer) {
  troubles[kind] = answer && !isBoard(answer) ? answer : null;
  const trouble = troubles.post ?? troubles.poll;
  notice.hidden = !trouble;
  if (!trouble) return;
  const text = trouble.plain || notice.dataset.offline;
  if (one("span", notice).textContent !== text) one("span", notice).textContent = text;
  notice.toggleAttribute("data-lasting", [403, 404].includes(trouble.status));
}

async function deliver(url, values) {
  for (let tries = 1; ; tries++) {
    const answer = await request("POST", url, form, { ...values, csrfmiddlewaretoken: csrfToken() });
    report("post", answer);
    const again = isPassing(answer) || (answer.status === 500 && tries < TRIES_AFTER_SERVER_ERROR);
    // A repeat is refused if the first try did arrive, and that is no fault of the player's.
    if (!again) return { refusal: tries === 1 ? answer.refusal : "" };
    await wait(Math.min(400 * tries, 2500));
  }
}

// Resolves with { refusal } once the server has answered.
export function post(url, values) {
  return (queue = queue.then(() => deliver(url, values)));
}

export function boardArrived() {
  report("poll", null);
  report("post", troubles.post && isPassing(troubles.post) ? troubles.post : null);
}

function shouldPoll() {
  if (document.hidden) return false;
  const silence = performance.now() - lastHeard;
  if (notice.hasAttribute("data-lasting") && !notice.hidden) return silence > SILENCE_WHILE_WAITING;
  if (troubles.poll) return true;
  if (one("#board.ended")) return !socketWorks && silence > SILENCE_WHILE_WAITING;
  const waiting = one(".seat.awaited:not(.mine)");
  return !socketWorks || silence > (waiting ? SILENCE_WHILE_WAITING : SILENCE_OTHERWISE);
}

async function poll() {
  for (;;) {
    await wait(POLL_EVERY);
    if (!shouldPoll()) continue;
    const answer = await request("GET", form.dataset.poll, socket, { version: board().dataset.version });
    lastHeard = performance.now();
    if (answer.fresh) socketWorks = false; // it missed this board; its next message clears it
    report("poll", answer);
  }
}

export function connect() {
  socket.addEventListener("htmx:before:ws:message", () => {
    socketWorks = true;
    lastHeard = performance.now();
  });
  socket.addEventListener("htmx:ws:close", () => (socketWorks = false));
  htmx.process(document.body); // htmx may have started before its socket extension had loaded
  poll();
}
