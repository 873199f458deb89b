// The keys of a fight's table and of a place. Each only presses something that is on the page.
import { choose } from "./dock.js";

const dialog = document.getElementById("dialog");
const find = (selector) => document.querySelector(selector);

function showHelp() {
  document.getElementById("dialog-body").replaceChildren(document.getElementById("shortcuts").content.cloneNode(true));
  dialog.close();
  dialog.showModal();
}

const KEYS = {
  enter: (target) => (target.closest("form") ?? find("#prompt [data-prompt]"))?.querySelector("[type=submit]")?.click(),
  p: () => find("#prompt [data-prompt] :is(input:checked, .die-input, [type=submit]), #prompt summary")?.focus(),
  c() {
    choose("chat");
    find("#chat")?.focus();
  },
  u: () => find("#undo")?.click(),
  r: () => find("#redo")?.click(),
  g: () => find("#tools")?.click(),
  a: () => find("#pilot-foes")?.requestSubmit(),
  "?": showHelp,
};

/** A page's own keys, which take the place of these. */
export const onKeys = (keys) => Object.assign(KEYS, keys);

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Enter" && event.repeat) return event.preventDefault();
  // A held U would undo the whole fight.
  if (event.repeat) return;
  const isTaken = target.closest(key === "Enter" ? "a, button, summary, input, textarea, .dock" : "input:not([type=radio]), select, textarea");
  if (isTaken || !(key.toLowerCase() in KEYS)) return;
  KEYS[key.toLowerCase()](target);
  event.preventDefault();
});
addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
document.getElementById("help").addEventListener("click", showHelp);
