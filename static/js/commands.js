// Sends each command so that it counts exactly once, and says so when one is refused.
import { notice } from "./notices.js";

const RETRY_AFTER = [500, 1500, 3000, 5000];
const DOUBLE_TAP = 400;
const AWAY = [502, 503, 504];
const UNREACHABLE = "The table can't be reached. What you entered is still here: try again in a moment.";
let lastSent = 0;

/** The key of each element's command, from its first try until the server has answered. */
export const commandKeys = new WeakMap();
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

const tell = (element, what) => element.dispatchEvent(new Event(`command:${what}`, { bubbles: true }));

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const { request, sourceElement } = ctx;
  if (request.method !== "POST") return;
  if (!commandKeys.has(sourceElement)) commandKeys.set(sourceElement, newKey());
  Object.assign(request.headers, { "X-CSRFToken": csrfToken(), "Idempotency-Key": commandKeys.get(sourceElement) });
  // Outside a campaign, as in signing in, the server keeps no keys.
  if (/^\/campaigns\/\d/.test(location.pathname)) ctx.fetch = persistentFetch;
  // A picture can take minutes on a slow link.
  if ([...request.body.values()].some((value) => value.size)) request.timeout = 0;
  lastSent = performance.now();
});

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => ctx.request.method === "POST" && tell(ctx.sourceElement, "sent"));

function reasonFor({ status, headers }, text) {
  if (headers.get("Content-Type")?.startsWith("text/plain")) return text;
  if (AWAY.includes(status)) return UNREACHABLE;
  if (status === 404) return "That is no longer there.";
  const explanation = status < 500 && new DOMParser().parseFromString(text, "text/html").querySelector("main p");
  return explanation ? explanation.textContent : "The server hit an error, and nothing was changed.";
}

document.addEventListener("htmx:after:request", (event) => {
  const { request, response, sourceElement, text } = event.detail.ctx;
  // Only an ended session redirects an htmx request, and the sign-in page doesn't belong in a fragment.
  if (response.raw.redirected) {
    event.preventDefault();
    return location.reload();
  }
  // After a fault or a proxy's time-out the command may have counted, so another try must carry the same key.
  if (response.status < 500) commandKeys.delete(sourceElement);
  if (response.status === 422) tell(sourceElement, "invalid");
  else if (response.status >= 400) notice(reasonFor(response, text));
  else if (request.method === "POST") {
    tell(sourceElement, "accepted");
    if (response.status === 204) tell(sourceElement, "done");
  }
});

document.addEventListener("htmx:error", ({ detail }) => {
  if (detail.ctx?.request && !detail.ctx.response) notice(UNREACHABLE);
});

// The second half of a double tap would otherwise land on whatever the first half brought up.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && performance.now() - lastSent < DOUBLE_TAP && event.target.closest(":is(main:not(.builder), .dock-side) button")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

let queue = Promise.resolve();

/** A command that no form stands behind, such as a stroke. These go in order. Resolves to whether the server took it. */
export function send(url, values, key = newKey()) {
  queue = queue.then(async () => {
    const source = document.body.appendChild(document.createElement("span"));
    let isTaken = false;
    commandKeys.set(source, key);
    source.addEventListener("command:accepted", () => (isTaken = true));
    await htmx.ajax("POST", url, { source, target: source, swap: "none", values }).catch(() => {});
    source.remove();
    return isTaken;
  });
  return queue;
}
