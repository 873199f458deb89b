// Reads and sets what a person can enter in a form. Each name has a list of values.
import { setRows } from "./rows.js";

const NOT_ENTERED = ["hidden", "password", "file", "submit", "button", "reset"];
export const isTicked = ({ type }) => type === "checkbox" || type === "radio";
export const isRowNumber = (control) => control.matches(".row-list > input, .one-row > input");

export const controlsOf = (form) => [...form.querySelectorAll("input[name], select[name], textarea[name]")].filter((control) => !NOT_ENTERED.includes(control.type) || isRowNumber(control));
export const holdsWords = ({ type }) => type === "text" || type === "textarea";
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function valuesOf(form) {
  const values = new Map();
  for (const control of controlsOf(form)) {
    const own = control.selectedOptions ? [...control.selectedOptions].map(({ value }) => value) : isTicked(control) && !control.checked ? [] : [control.value];
    values.set(control.name, [...(values.get(control.name) ?? []), ...own]);
  }
  return values;
}

/** Returns the controls that changed. A choice that is no longer offered is passed over. */
function setValue(form, name, values) {
  const controls = controlsOf(form).filter((control) => control.name === name);
  if (controls.some(isRowNumber)) {
    setRows(controls[0].closest(".row-list"), values.slice(1));
    return [controls[0]];
  }
  return controls.filter((control, place) => {
    const before = isTicked(control) ? control.checked : control.value;
    if (control.type === "checkbox") control.checked = values.includes(control.value);
    else if (control.type === "radio") control.checked ||= values.includes(control.value);
    else if (!control.options) control.value = values[place] ?? "";
    else for (const option of control.options) if (control.multiple || values.includes(option.value)) option.selected = values.includes(option.value);
    return before !== (isTicked(control) ? control.checked : control.value);
  });
}

/** `values` is pairs of name and values, with a list of rows ahead of its rows' fields. */
export function setValues(form, values) {
  for (const control of [...values].flatMap(([name, own]) => setValue(form, name, own))) {
    control.closest("details")?.setAttribute("open", "");
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
