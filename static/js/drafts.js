// Keeps what has been entered in any form until the server has taken it.
//
// A draft holds only the fields that were changed, each with the value that it had before. It goes back into a field
// that still has that value. If the field has another, someone has saved it since, and the person is asked.
import { commandKeys } from "./commands.js";
import * as store from "./draft-store.js";
import { controlsOf, holdsWords, isSame, setValues, valuesOf } from "./form-values.js";

// A form that is sent at every change has nothing unsaved to show.
const KEPT = "form:is([method=post], [hx-post], [data-upload]):not([hx-trigger~=change])";
// These have no room for a note, and show at a glance all that is in them.
const UNANNOUNCED = ".prompt-form, [data-clear], [hx-trigger], [data-stay], body[data-writer=''] form";
const dialogBody = document.getElementById("dialog-body");
const here = location.pathname + location.search;
const drafts = new Map();
let dialogUrl;

// Few visits have a draft to announce.
const notes = () => import("./draft-note.js");
const actionOf = (form) => form.getAttribute("hx-post") ?? form.getAttribute("action") ?? here;
// One dialog can be opened for several things, such as a check for each skill.
const keyOf = (form) => `${dialogBody.contains(form) ? dialogUrl : ""} ${actionOf(form)} ${form.getAttribute("id") ?? ""}`;

/** How to bring up again a form that a reload would close. */
function openerOf(form) {
  if (dialogBody.contains(form)) return { page: here, url: dialogUrl, target: dialogBody.id };
  const editor = form.closest(".editor");
  return editor && { page: here, url: actionOf(form), target: editor.id };
}

class Draft {
  constructor(form) {
    Object.assign(this, { form, key: keyOf(form), opener: openerOf(form), saved: valuesOf(form), overtaken: [], awaited: [] });
  }

  get changes() {
    const wordy = new Set(controlsOf(this.form).filter(holdsWords).map(({ name }) => name));
    const fields = [...valuesOf(this.form)].map(([name, now]) => ({ name, was: this.saved.get(name), now, isWords: wordy.has(name) }));
    return fields.filter(({ was, now }) => !isSame(was, now));
  }

  keep() {
    const own = this.changes;
    const changes = [...own, ...this.awaited, ...this.overtaken.filter(({ name }) => !own.some((change) => change.name === name))];
    this.isKept = changes.length > 0;
    if (this.isKept) store.write(this.key, { changes, opener: this.opener, command: commandKeys.get(this.form) });
    else store.remove(this.key);
  }

  restore() {
    const stored = store.read(this.key);
    if (!stored) return;
    const { form, saved } = this;
    const unsaved = stored.changes.filter(({ name, now }) => !isSame(saved.get(name), now));
    const isOvertaken = ({ name, was }) => was && !isSame(saved.get(name), was);
    const putBack = (changes) => setValues(form, changes.map(({ name, now }) => [name, now]));
    const isAnnounced = !form.matches(UNANNOUNCED);
    // The last try may have counted though its reply never came.
    if (stored.command) commandKeys.set(form, stored.command);
    if (form.dataset.source) this.awaited = unsaved.filter(({ name }) => !saved.has(name));
    if (isAnnounced) this.overtaken = unsaved.filter((change) => isOvertaken(change) && (saved.has(change.name) || change.isWords));
    putBack(unsaved.filter((change) => !isOvertaken(change)));
    this.keep();
    if (isAnnounced && this.changes.length) notes().then(({ sayRestored }) => sayRestored(form, !this.overtaken.length, () => this.discard()));
    const settle = (chosen) => {
      this.overtaken = [];
      putBack(chosen);
      this.keep();
    };
    if (this.overtaken.length) notes().then(({ sayOvertaken }) => sayOvertaken(form, this.overtaken, () => settle(this.overtaken), () => settle([])));
  }

  /** Some of a prompt's fields are fetched later, and their part of the draft waits for them. */
  takeInFields() {
    const { form, saved } = this;
    for (const [name, values] of valuesOf(form)) if (!saved.has(name)) saved.set(name, values);
    const arrived = this.awaited.filter(({ name }) => saved.has(name));
    this.awaited = this.awaited.filter(({ name }) => !saved.has(name));
    setValues(form, arrived.filter(({ name, was }) => isSame(saved.get(name), was)).map(({ name, now }) => [name, now]));
  }

  discard() {
    setValues(this.form, this.saved);
    this.keep();
  }

  /** Whatever was entered after `values` is still a draft. */
  markSaved(values) {
    Object.assign(this, { saved: values, overtaken: [], awaited: [] });
    for (const note of this.form.querySelectorAll(".draft-note")) note.remove();
    this.keep();
  }

  /** Escape is easily pressed, so words wait for the form's next opening. Ticks and numbers would be a trap there. */
  close() {
    const stored = store.read(this.key);
    if (!(stored && this.opener)) return;
    if (stored.changes.some(({ isWords }) => isWords)) store.write(this.key, { ...stored, opener: null });
    else store.remove(this.key);
  }
}

function watchForms() {
  const gone = [...drafts.values()].filter(({ form, key }) => !form.isConnected || key !== keyOf(form));
  for (const { form } of gone) drafts.delete(form);
  for (const form of document.querySelectorAll(KEPT)) {
    if (form.dataset.source) drafts.get(form)?.takeInFields();
    if (drafts.has(form)) continue;
    const draft = new Draft(form);
    drafts.set(form, draft);
    // On going back, the browser would put in old values of its own, and they would pass for what is saved.
    if (document.body.dataset.writer && !form.querySelector("[type=password]")) form.setAttribute("autocomplete", "off");
    const refused = gone.find(({ key, isRefused }) => isRefused && key === draft.key);
    if (refused) {
      // It has come back with its faults, and shows what was sent in place of what is saved.
      draft.saved = refused.saved;
      setValues(form, [...valuesOf(refused.form)].filter(([name, now]) => !isSame(refused.sent.get(name), now)));
      draft.keep();
    } else draft.restore();
  }
  const open = new Set([...drafts.values()].map(({ key }) => key));
  for (const draft of gone) if (!open.has(draft.key)) draft.close();
}

/** Whether anything in this form has been changed and not saved. */
export const isChanged = (form) => drafts.get(form)?.changes.length > 0 || [...form.querySelectorAll("[type=file]")].some(({ files }) => files.length);
/** Whether its draft has changes to fields that are yet to be fetched, and whose names begin so. */
export const awaitsFields = (form, start) => drafts.get(form)?.awaited.some(({ name }) => name.startsWith(start));
/** Whether someone is in the middle of a form. Chat is on every page, and so is a prompt that matters to it. */
export const hasDraft = () => [...drafts.keys()].some((form) => !form.matches(".prompt-form, :has(#chat)") && (form.closest(".sheet") ?? form).checkVisibility?.() !== false && isChanged(form));

for (const type of ["input", "change"]) document.addEventListener(type, ({ target }) => drafts.get(target.form)?.keep());

// Another tab with the same form may have replaced this one's draft, or saved and removed it.
addEventListener("pagehide", () => drafts.forEach((draft) => draft.isKept && draft.keep()));

// A browser silently cuts a long paste short. The server says how much too long it is, and keeps it all on the form.
document.addEventListener("paste", ({ target }) => target.matches("textarea") && target.removeAttribute("maxlength"));

document.addEventListener("command:sent", ({ target }) => {
  const draft = drafts.get(target);
  if (!draft) return;
  draft.sent = valuesOf(target);
  draft.keep();
});

document.addEventListener("command:invalid", ({ target }) => drafts.has(target) && (drafts.get(target).isRefused = true));

document.addEventListener("command:accepted", ({ target }) => {
  // A form's other buttons, such as Roll them, replace what was entered.
  const draft = drafts.get(target.matches("button") ? target.form : target);
  if (!draft) return;
  const { form, saved } = draft;
  const sent = (target === form && draft.sent) || valuesOf(form);
  if (!form.matches("[data-clear]")) return draft.markSaved(sent);
  setValues(form, [...valuesOf(form)].filter(([name, now]) => isSame(sent.get(name), now)).map(([name]) => [name, saved.get(name)]));
  draft.markSaved(saved);
});

// Captured, so that the form is still there. The links among a form's buttons are its Cancel.
document.addEventListener("click", ({ target }) => drafts.get(target.closest("[data-cancel], .form-foot a.btn")?.closest("form"))?.markSaved(valuesOf(target.closest("form"))), true);

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx?.target === dialogBody && ctx.request?.method === "GET") dialogUrl = ctx.request.action;
  watchForms();
});
document.addEventListener("pushed", watchForms);
dialogBody.parentElement.addEventListener("close", () => setTimeout(watchForms));

function reopenForms() {
  const left = store.entries().filter(([, { opener }]) => opener?.page === here && document.getElementById(opener.target));
  // Only once: if it can't be opened any more, that needn't be said at every visit.
  for (const [key, draft] of left) store.write(key, { ...draft, opener: null });
  for (const [id, url] of new Map(left.map(([, { opener }]) => [opener.target, opener.url]))) {
    const target = document.getElementById(id);
    htmx.ajax("GET", url, { source: target, target });
  }
}

// After the page's other scripts have begun to listen.
document.addEventListener("DOMContentLoaded", () => {
  watchForms();
  reopenForms();
});
