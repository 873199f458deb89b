// Says, at the top of a form, that a draft is back in it, or that a draft clashes with a later save.
import { describe } from "./form-values.js";

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function show(form, kind, text, details, actions) {
  const note = element("div", { className: `callout draft-note ${kind}`, role: "status" });
  const buttons = Object.entries(actions).map(([textContent, act]) => {
    const onclick = () => {
      note.remove();
      act();
    };
    return element("button", { type: "button", className: "btn btn-quiet btn-sm", textContent, onclick });
  });
  note.append(element("span", { textContent: text }), ...details, ...buttons);
  form.prepend(note);
}

export const sayRestored = (form, isWhole, discard) => show(form, "restored", `${isWhole ? "Your unsaved" : "The rest of your"} draft is back.`, [], { "Discard it": discard });

export function sayOvertaken(form, changes, useDraft, keepSaved) {
  const details = changes.map(({ name, now }) => {
    const { label, text } = describe(form, name, now);
    const line = element("p", { tabIndex: 0 });
    line.append(element("b", { textContent: `${label}: ` }), text);
    return line;
  });
  show(form, "fault", "This was changed after you began a draft. The form shows what is saved. Your draft had:", details, { "Use my draft": useDraft, "Keep what is saved": keepSaved });
}

export const clearNotes = (form) => form.querySelectorAll(".draft-note").forEach((note) => note.remove());
