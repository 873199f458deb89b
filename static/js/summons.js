// Takes the reader to the page that the GM calls them to. In the middle of a form they get a link, and choose when.
import { hasDraft } from "./drafts.js";
import { notice } from "./notices.js";

const banner = () => document.getElementById("summons");
let heard = banner()?.dataset.summons;
let offered;

function followSummons() {
  if (!banner()) return;
  const id = banner().dataset.summons;
  const link = banner().querySelector("a");
  if (id && id !== heard) {
    // The reply to a command of our own may be about to take us there.
    if (document.querySelector("[hx-post].htmx-request, form[aria-busy]")) return setTimeout(followSummons, 500);
    heard = id;
    if (link.pathname === location.pathname) offered = undefined;
    else if (!hasDraft()) location.assign(link.href);
    else {
      offered = id;
      if (document.querySelector("dialog[open]")) notice(`The GM calls you to ${link.textContent}.`, "plain");
    }
  }
  banner().hidden = id !== offered;
}

document.addEventListener("pushed", followSummons);
document.addEventListener("click", ({ target }) => {
  if (!target.closest("#summons button")) return;
  offered = undefined;
  banner().hidden = true;
});
