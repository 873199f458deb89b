// A push must never undo what someone has chosen, typed or unfolded.
const touched = new WeakSet();

document.addEventListener("input", ({ target }) => target.form && touched.add(target.form));
document.addEventListener("command:accepted", ({ target }) => touched.delete(target));

// A prompt can leave the page and come back, as when the GM calls for a check in mid-turn.
const answers = new Map();

document.addEventListener("input", ({ target }) => {
  if (target.closest("#prompt") && target.type !== "checkbox") answers.set(target.type === "radio" ? target.name : target.id, { id: target.id, value: target.value });
});
// Choices are kept even so, for a declaration that is taken back.
document.addEventListener("command:accepted", ({ target }) => target.querySelectorAll(".form-control, .token-input").forEach(({ id }) => answers.delete(id)));
document.addEventListener("pushed", () => {
  for (const { id, value } of answers.values()) {
    const control = document.getElementById(id);
    if (!control || (control.type === "radio" ? control.checked : control.value === value)) continue;
    if (control.options && ![...control.options].some((option) => option.value === value)) continue;
    Object.assign(control, control.type === "radio" ? { checked: true } : { value });
    control.closest("details")?.setAttribute("open", "");
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

htmx.registerExtension("keep-choices", {
  htmx_before_morph_attr(element, { attrName }) {
    if (attrName === "open") return false;
    if (attrName === "checked" || attrName === "selected") return !touched.has(element.closest("form"));
  },
});
