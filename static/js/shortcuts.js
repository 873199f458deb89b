// The live table's keys. Each only presses something that is on the page.
const dialog = document.getElementById("dialog");
const find = (selector) => document.querySelector(selector);

function showHelp() {
  document.getElementById("dialog-body").replaceChildren(document.getElementById("shortcuts").content.cloneNode(true));
  dialog.showModal();
}

const KEYS = {
  p: () => find("#prompt [data-prompt] :is(input:checked, .die-input, [type=submit]), #prompt summary")?.focus(),
  c() {
    find("#pane-log").checked = true;
    find("#chat")?.focus();
  },
  u: () => find("#undo")?.click(),
  r: () => find("#redo")?.click(),
  g: () => find("#tools")?.click(),
  a: () => find("#pilot-foes")?.requestSubmit(),
  "?": showHelp,
};

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Enter" && event.repeat) return event.preventDefault();
  // A held U would undo the whole fight.
  if (event.repeat) return;
  if (key === "Enter" && !target.closest("a, button, summary, input")) (target.closest("form") ?? find("#prompt [data-prompt]"))?.querySelector("[type=submit]")?.click();
  else if (key.toLowerCase() in KEYS && !target.matches("input:not([type=radio]), select, textarea")) KEYS[key.toLowerCase()]();
  else return;
  event.preventDefault();
});
document.getElementById("help").addEventListener("click", showHelp);
