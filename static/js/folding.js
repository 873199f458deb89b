// A prompt too long for a phone folds each group of options to what is chosen there. One group at a time is open.
import { isPhone } from "./dock.js";

const pane = document.querySelector(".prompt-pane");
const nameOf = (group) => group?.querySelector("input")?.name;
let opened;

export function fold() {
  pane.classList.remove("folded");
  const body = isPhone.matches && pane.querySelector("#prompt > [data-prompt] > .prompt-body:not(:has(.stunt-card))");
  const isTooLong = () => body.scrollHeight > body.clientHeight + 2;
  if (!body || !isTooLong()) return;
  pane.classList.add("folded");
  const groups = [...body.querySelectorAll("div.picker")];
  const open = groups.find((group) => nameOf(group) === opened);
  for (const group of groups) {
    group.classList.toggle("shut", group !== (open ?? groups[0]));
    group.style.setProperty("--group", JSON.stringify(group.ariaLabel));
  }
  if (!open && isTooLong()) groups[0]?.classList.add("shut");
  return open;
}

// A label's click is followed by its input's, and only then is the choice made.
pane.addEventListener("click", ({ target }) => {
  if (!target.matches(".option > input, .picker-label")) return;
  opened = nameOf(target.closest(".picker"));
  fold()?.scrollIntoView({ block: "nearest" });
});
addEventListener("resize", fold);
