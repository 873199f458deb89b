// Adds and removes the rows of a table that is being edited.
import { notice } from "./notices.js";

document.addEventListener("click", ({ target }) => {
  const list = target.closest("[data-add-row], [data-remove-row]")?.closest(".row-list");
  if (!list) return;
  const numbers = [...list.querySelectorAll(".one-row > input")].map((input) => Number(input.value));
  const template = list.querySelector("template");
  if (target.closest("[data-remove-row]")) {
    target.closest(".one-row").remove();
    list.querySelector("[data-add-row]").focus();
  } else if (numbers.length >= list.dataset.most) notice(`There can be ${list.dataset.most} rows.`, "error");
  else {
    template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__row__", Math.max(-1, ...numbers) + 1));
    template.previousElementSibling.querySelector(".row-fields :is(input, select)").focus();
  }
  list.firstElementChild.dispatchEvent(new Event("input", { bubbles: true }));
});
