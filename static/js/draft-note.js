// Says, at the top of a form, that a draft is back in it, or that a draft clashes with a later save.
import { controlsOf, isRowNumber, isTicked } from "./form-values.js";

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** A field's label, and these values as the form shows them. */
function describe(form, name, values) {
  const controls = controlsOf(form).filter((control) => control.name === name);
  const [first] = controls;
  const textOf = (element) => element?.textContent.replace("*", "").trim();
  const label = textOf(first?.closest("fieldset")?.querySelector(":scope > legend") ?? first?.labels?.[0]) ?? first?.ariaLabel ?? "Something that has been removed";
  if (first && isRowNumber(first)) return { label, text: values.length === 2 ? "1 row" : `${values.length - 1} rows` };
  const choices = controls.flatMap((control) => (control.options ? [...control.options] : isTicked(control) ? [control] : []));
  const shown = choices.length ? choices.filter(({ value }) => values.includes(value)).map((choice) => textOf(choice.labels?.[0] ?? choice)) : values;
  return { label, text: shown.join(", ") || "(nothing)" };
}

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
