// Keeps the page's socket alive, and says when it isn't.
import "./patches.js";
import { hasDraft } from "./drafts.js";

const NOT_ADMITTED = 4403;
const SILENCE = 25_000;
const offline = document.getElementById("offline");
let lastHeard = Date.now();
let isLeaving = false;

// A phone that has slept can hold a dead socket for minutes, so silence counts as a close.
function reconnect() {
  const old = document.getElementById("socket");
  const fresh = Object.assign(document.createElement("div"), { id: "socket" });
  for (const name of ["hx-ws:connect", "hx-swap"]) fresh.setAttribute(name, old.getAttribute(name));
  lastHeard = Date.now();
  offline.hidden = false;
  htmx.swap({ sourceElement: old, target: old, swap: "outerHTML", text: fresh.outerHTML });
}

function checkPulse() {
  if (!document.hidden && Date.now() - lastHeard > SILENCE) reconnect();
}

if (offline) {
  document.addEventListener("htmx:ws:after:message:incoming", () => {
    lastHeard = Date.now();
    offline.hidden = true;
    document.body.dataset.live = "";
    document.dispatchEvent(new Event("pushed"));
  });
  document.addEventListener("htmx:ws:close", ({ detail }) => {
    delete document.body.dataset.live;
    if (isLeaving) return;
    if (detail.code === NOT_ADMITTED && !hasDraft()) location.reload();
    else offline.hidden = false;
  });
  // A socket closed by one's own sign-out must not cancel the way to the next page.
  addEventListener("submit", (event) => (isLeaving ||= event.target.getAttribute("method") === "post" && !event.defaultPrevented));
  addEventListener("pagehide", () => (isLeaving = true));
  addEventListener("pageshow", ({ persisted }) => {
    isLeaving = false;
    if (persisted) reconnect();
  });
  addEventListener("online", reconnect);
  document.addEventListener("visibilitychange", checkPulse);
  setInterval(checkPulse, 2000);
}
