// A push must never undo what someone has chosen, typed or unfolded.
const touched = new WeakSet();

document.addEventListener("input", ({ target }) => target.form && touched.add(target.form));
document.addEventListener("command:accepted", ({ target }) => touched.delete(target));

/** Whether leaving the page would lose something. */
export const hasDraft = () => [...document.forms].some((form) => touched.has(form) && form.matches("[method=post], [hx-post]:not(.prompt-form)") && form.checkVisibility?.() !== false);

htmx.registerExtension("drafts", {
  htmx_before_morph_attr(element, { attrName }) {
    if (attrName === "open") return false;
    if (attrName === "checked" || attrName === "selected") return !touched.has(element.closest("form"));
  },
});
