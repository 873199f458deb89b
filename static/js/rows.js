// Adds and removes the rows of a table that is being edited.
import { notice } from "./notices.js";

function addRow(list, number) {
  const template = list.querySelector("template");
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__row__", Number(number)));
  return template.previousElementSibling;
}

/** Leaves the list with the rows of these numbers, in this order. */
export function setRows(list, numbers) {
  const rows = new Map([...list.querySelectorAll(".one-row > input")].map((input) => [input.value, input.parentElement]));
  for (const row of rows.values()) row.remove();
  for (const number of numbers) list.querySelector("template").before(rows.get(number) ?? addRow(list, number));
}

document.addEventListener("click", ({ target }) => {
  const list = target.closest("[data-add-row], [data-remove-row]")?.closest(".row-list");
  if (!list) return;
  const numbers = [...list.querySelectorAll(".one-row > input")].map((input) => Number(input.value));
  if (target.closest("[data-remove-row]")) {
    target.closest(".one-row").remove();
    list.querySelector("[data-add-row]").focus();
  } else if (numbers.length >= list.dataset.most) notice(`There can be at most ${list.dataset.most} rows.`, "error");
  else addRow(list, Math.max(-1, ...numbers) + 1).querySelector(".row-fields :is(input, select)").focus();
  list.firstElementChild.dispatchEvent(new Event("input", { bubbles: true }));
});
