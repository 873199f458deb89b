// What every page has.
import "./chat.js";
import { send } from "./commands.js";
import "./dates.js";
import "./drafts.js";
import "./morphing.js";
import "./page-forms.js";
import "./prompt-fields.js";
import "./rows.js";
import "./socket.js";
import "./summons.js";
import { notice } from "./notices.js";

const dialog = document.getElementById("dialog");

document.addEventListener("htmx:after:swap", ({ detail }) => {
  if (detail.ctx?.target?.id !== "dialog-body" || !detail.ctx.text) return;
  // A refusal is a notice, and leaves the dialog as it was.
  if (detail.ctx.response?.status >= 400 && detail.ctx.response.status !== 422) return;
  // A poll that was on its way when the dialog was closed mustn't open it again.
  if (detail.ctx.sourceElement.id.startsWith("poll-")) return;
  // The GM's tools leave the map in use.
  const isModal = !dialog.querySelector(".at-table:not(.bare-top) .beside-the-field");
  if (dialog.matches(":modal") !== isModal) dialog.close();
  if (!dialog.open) isModal ? dialog.showModal() : dialog.show();
  dialog.querySelector(".is-invalid, [autofocus]")?.focus();
});

document.addEventListener("command:done", ({ target }) => {
  if (dialog.contains(target) && !target.closest("[data-stay]")) dialog.close();
  if (target.dataset.thenSay) notice(target.dataset.thenSay, "success");
  closeEditor(target);
});

// A closed dialog is emptied, so that a forecast in it stops polling.
dialog.addEventListener("close", () => dialog.open || document.getElementById("dialog-body").replaceChildren());

function closeEditor(inside) {
  const editor = inside.closest(".editor");
  editor?.replaceChildren();
  editor?.parentElement.querySelector(".edit")?.focus();
}

async function copy(input) {
  input.select();
  // The clipboard API is withheld on the plain HTTP of a room's network.
  if (navigator.clipboard) await navigator.clipboard.writeText(input.value);
  else document.execCommand("copy");
  notice("Copied.", "success");
}

document.addEventListener("click", (event) => {
  const { target } = event;
  for (const menu of document.querySelectorAll("details.menu[open]")) menu.open = menu.contains(target);
  if (target.closest("[data-close]")) dialog.close();
  if (target.closest("[data-copy]")) copy(target.closest(".copyable").querySelector("input"));
  if (target.closest("[data-cancel]")) closeEditor(target);
  const line = target.closest("[data-rewind]");
  if (line && confirm("Rewind the fight to just before this line? You can redo it.")) send(line.dataset.rewind, {});
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-back]") && document.referrer.startsWith(location.origin) && history.length > 1) {
    event.preventDefault();
    history.back();
  }
});
