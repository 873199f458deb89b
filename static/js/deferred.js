// Fetches the parts that a prompt leaves out until they are opened: a GM's stand-in form, a long batch's later rows and
// large submenus. Each has a version, which a push changes when the part has to be fetched again.
import { awaitsFields } from "./drafts.js";
import { notice } from "./notices.js";
import { isInPlay } from "./prompt-fields.js";

const MOST_AT_ONCE = 20;
const ROWS_AHEAD = 6;
const RETRY_AFTER = 1500;
const prompt = document.getElementById("prompt");
const versions = new WeakMap();
const rowsSeen = new Set();
let loading, retry;

const formOf = (part) => part.closest("form");
const isCurrent = (part) => versions.get(part) === part.dataset.version;

function isWanted(part) {
  if (awaitsFields(formOf(part), part.dataset.deferred)) return true;
  if (part.matches("form")) return part.parentElement.open;
  return part.matches(".part") ? rowsSeen.has(part.id) : isInPlay(part);
}

const missing = (root = prompt) => [...root.querySelectorAll("[data-deferred]")].filter((part) => !isCurrent(part) && isWanted(part));

/** Resolves to whether all of them are now current. One may not be, if the page is a push behind the server. */
async function load(parts) {
  const query = new URLSearchParams(parts.map((part) => ["part", part.dataset.deferred]));
  const response = await fetch(`${formOf(parts[0]).dataset.source}?${query}`, { headers: { "HX-Request": "true" } });
  const fetched = await response.json();
  const arrived = parts.filter((part) => part.isConnected && fetched[part.dataset.deferred]);
  for (const part of arrived) {
    const { version, html } = fetched[part.dataset.deferred];
    await htmx.swap({ sourceElement: part, target: part, swap: "innerMorph", text: html });
    versions.set(part, version);
  }
  document.dispatchEvent(new Event("pushed"));
  for (const part of arrived) part.dispatchEvent(new Event("part:loaded", { bubbles: true }));
  return parts.every((part) => !part.isConnected || isCurrent(part));
}

async function loadAll() {
  for (let parts = missing(); parts.length; parts = missing()) if (!(await load(parts.slice(0, MOST_AT_ONCE)))) return false;
  return true;
}

function catchUp() {
  if (loading || !missing().length) return loading;
  clearTimeout(retry);
  loading = loadAll()
    .catch(() => false)
    .then((isDone) => {
      loading = undefined;
      if (!isDone) retry = setTimeout(catchUp, RETRY_AFTER);
    });
  return loading;
}

const rows = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
    for (let row = target, left = ROWS_AHEAD; row && left >= 0; row = row.nextElementSibling, left--) rowsSeen.add(row.id);
  }
  catchUp();
});

function onPush() {
  rows.disconnect();
  for (const row of prompt.querySelectorAll(".part[data-deferred]")) rows.observe(row);
  catchUp();
}

// A push has only the empty part, which mustn't replace what has been fetched into it.
htmx.registerExtension("keep-deferred", {
  htmx_before_morph_node(element, { oldNode, newNode }) {
    if (!versions.has(oldNode)) return;
    if (oldNode.dataset.deferred !== newNode.dataset.deferred) return void versions.delete(oldNode);
    oldNode.dataset.version = newNode.dataset.version;
    return false;
  },
});

// Sent early, a form would lack the choices that are about to be put back into its missing parts.
prompt.addEventListener(
  "submit",
  async (event) => {
    const { target: form, submitter } = event;
    if (!missing(form).length) return;
    const pressed = submitter?.value;
    event.preventDefault();
    event.stopPropagation();
    await catchUp();
    // The button that was pressed may no longer be offered.
    if (!form.isConnected || (pressed && !(submitter.isConnected && submitter.value === pressed))) return;
    if (missing(form).length) notice("Part of this form hasn't loaded, so it wasn't sent. Try again in a moment.");
    else form.requestSubmit(submitter?.isConnected ? submitter : undefined);
  },
  true,
);
document.addEventListener("pushed", onPush);
document.addEventListener("DOMContentLoaded", () => setTimeout(onPush));
prompt.addEventListener("input", catchUp);
prompt.addEventListener("toggle", catchUp, true);
