// Where drafts are kept: on this device, under the person who typed them.
import { notice } from "./notices.js";

const LIFETIME = 30 * 24 * 3600 * 1000;
const { writer } = document.body.dataset;
const prefix = `draft:${writer}:`;
let hasWarned = false;
let hasSignedOut = false;

// A browser may refuse storage altogether, or have no room left.
export function withStorage(use, onFailure = () => {}) {
  try {
    // Before signing in there is no telling people apart, so a draft lasts only as long as its tab.
    return use(writer ? localStorage : sessionStorage);
  } catch {
    return onFailure();
  }
}

function warn() {
  if (!hasWarned) notice("This browser can't keep drafts. Save before you reload or leave the page.");
  hasWarned = true;
  document.body.dataset.noDrafts = "";
}

const keysUnder = (start) => withStorage((storage) => Object.keys(storage).filter((key) => key.startsWith(start))) ?? [];
const parsed = (key) => withStorage((storage) => JSON.parse(storage.getItem(key)));
const erase = (key) => withStorage((storage) => storage.removeItem(key));

export const read = (key) => parsed(prefix + key);
export const write = (key, draft) => hasSignedOut || withStorage((storage) => storage.setItem(prefix + key, JSON.stringify({ ...draft, at: Date.now() })), warn);
export const remove = (key) => erase(prefix + key);
/** This person's drafts whose keys begin with `start`, as key and draft, oldest first. */
export const entries = (start = "") => keysUnder(prefix + start).map((key) => [key.slice(prefix.length), parsed(key)]).sort(([, a], [, b]) => a.at - b.at);

for (const key of keysUnder("draft:")) if (!(Date.now() - parsed(key)?.at < LIFETIME)) erase(key);

// Whoever signs out may be handing the device back.
addEventListener("submit", ({ target, defaultPrevented }) => {
  if (!target.id.startsWith?.("sign-out") || defaultPrevented) return;
  hasSignedOut = true;
  for (const one of [writer, ...(target.dataset.writers?.split(" ") ?? [])]) if (one) keysUnder(`draft:${one}:`).forEach(erase);
});
