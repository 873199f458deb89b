// The page's socket: reads its pushes, keeps it alive, and says when it isn't.
import { hasDraft } from "./drafts.js";

const NOT_ADMITTED = 4403;
const SILENCE = 25_000;
const offline = document.getElementById("offline");
let lastHeard = Date.now();
let isLeaving = false;

// A push names the lines of a region that stay, and brings the new ones. This makes it whole again for htmx to morph in.
const texts = new Map();

function patched(id, steps) {
  const before = texts.get(id) ?? [];
  const text = steps.flatMap((step) => (typeof step === "string" ? step : before.slice(step[0], step[0] + step[1]))).join("\n");
  texts.set(id, text.split("\n"));
  // Outside an <svg>, a map's layer would be parsed as HTML and vanish.
  const tag = id.startsWith("layer-") ? "svg" : "div";
  return `<${tag} id="${id}" hx-swap-oob="innerMorph">${text}</${tag}>`;
}

document.addEventListener("htmx:ws:before:message:incoming", ({ detail: { message } }) => {
  const { regions } = JSON.parse(message.data);
  if (!regions) return;
  const content = Object.entries(regions).map(([id, steps]) => patched(id, steps)).join("");
  message.json = async () => ({ content });
});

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

function closed(code) {
  if (isLeaving) return;
  if (code !== NOT_ADMITTED || hasDraft()) offline.hidden = false;
  // Deleting what the page shows closes its socket, and the reply says where to go.
  else if (document.querySelector("[hx-post].htmx-request")) setTimeout(closed, 200, code);
  else location.reload();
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
    closed(detail.code);
  });
  document.addEventListener("htmx:after:request", ({ detail }) => (isLeaving ||= detail.ctx.response.raw.headers.has("HX-Redirect")));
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
