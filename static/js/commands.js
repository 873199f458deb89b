// Sends each command so that it counts exactly once, and says so when one is refused.
import { notice } from "./notices.js";

const RETRY_AFTER = [500, 1500, 3000, 5000];
const DOUBLE_TAP = 400;
const AWAY = [502, 503, 504];
const UNREACHABLE = "The table can't be reached. Your choice is still here: try again in a moment.";
const keys = new WeakMap();
let lastSent = 0;

export const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
export const csrfToken = () => document.cookie.match(/(?:^|; )steelage_csrf=([^;]+)/)?.[1] ?? "";
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Sending again is safe, because the server knows a command by its key.
async function persistentFetch(url, request) {
  for (const wait of RETRY_AFTER) {
    try {
      const response = await fetch(url, request);
      if (!AWAY.includes(response.status)) return response;
    } catch (error) {
      if (request.signal.aborted) throw error;
    }
    await pause(wait);
  }
  return fetch(url, request);
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.request.method !== "POST") return;
  if (!keys.has(ctx.sourceElement)) keys.set(ctx.sourceElement, newKey());
  Object.assign(ctx.request.headers, { "X-CSRFToken": csrfToken(), "Idempotency-Key": keys.get(ctx.sourceElement) });
  ctx.fetch = persistentFetch;
  lastSent = performance.now();
});

document.addEventListener("htmx:after:request", (event) => {
  const { request, response, sourceElement, text } = event.detail.ctx;
  // Only an ended session redirects an htmx request, and the sign-in page doesn't belong in a fragment.
  if (response.raw.redirected) {
    event.preventDefault();
    return location.reload();
  }
  // After a fault or a proxy's time-out the command may have counted, so another try must carry the same key.
  if (response.status < 500) keys.delete(sourceElement);
  if (sourceElement.matches("[data-reset]") && response.status >= 400) sourceElement.reset();
  if (response.status >= 400 && response.status !== 422) {
    const isPlain = response.headers.get("Content-Type")?.startsWith("text/plain");
    if (isPlain) notice(text);
    else if (AWAY.includes(response.status)) notice(UNREACHABLE);
    else notice(response.status === 404 ? "That is no longer there." : "The server hit a fault, and nothing was changed.");
  } else if (request.method === "POST" && response.status < 300) {
    sourceElement.dispatchEvent(new Event("command:accepted", { bubbles: true }));
    if (response.status === 204) sourceElement.dispatchEvent(new Event("command:done", { bubbles: true }));
  }
});

document.addEventListener("htmx:error", ({ detail }) => {
  if (detail.ctx?.request && !detail.ctx.response) notice(UNREACHABLE);
});

// The second half of a double tap would otherwise land on whatever the first half brought up.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && performance.now() - lastSent < DOUBLE_TAP && event.target.closest("main:not(.builder) button")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

// A second tap on a plain form would drop the first one's reply, and with it the sign-in that a spent link gave.
let lastSubmitted = 0;
addEventListener("pageshow", () => {
  lastSubmitted = 0;
  for (const form of document.querySelectorAll("form[aria-busy]")) form.ariaBusy = null;
});
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
  if (Date.now() - lastSubmitted < 5000) event.preventDefault();
  else if (event.target.dataset.confirm && !confirm(event.target.dataset.confirm)) event.preventDefault();
  else {
    lastSubmitted = Date.now();
    event.target.ariaBusy = "true";
  }
});
