// Forms that lead to another page. One that can be filled in is sent in the background, so a failure leaves it standing.
import { isChanged } from "./drafts.js";
import { controlsOf } from "./form-values.js";

// A second tap would drop the first one's reply, and with it the sign-in that a spent link gave.
const PATIENCE = 5000;
let lastSubmitted = 0;

async function sendInBackground(form, event, values) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const url = form.getAttribute("action") ?? location.pathname + location.search;
  await htmx.ajax("POST", url, { source: form, event, values, target: "main", select: "main", swap: "outerHTML" });
  // htmx leaves its mark on a form whose reply is taking us to the next page.
  if (form.isConnected) form.ariaBusy = form.matches(".htmx-request") ? "true" : null;
  else showFault();
}

function showFault() {
  const fault = document.querySelector("main :is(.fault, .alert, .is-invalid)");
  fault?.scrollIntoView({ block: "center" });
  (document.querySelector("main [autofocus]") ?? fault)?.focus();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();
  else if (controlsOf(form).length || form.querySelector("[type=password]")) {
    event.preventDefault();
    sendInBackground(form, event);
  } else if (Date.now() - lastSubmitted < PATIENCE) event.preventDefault();
  else {
    lastSubmitted = Date.now();
    form.ariaBusy = "true";
  }
});

// A link to another step of the same job saves this step on the way.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-saves]");
  const form = link && document.getElementById(link.dataset.saves);
  if (!form || !isChanged(form) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  sendInBackground(form, { submitter: { formNoValidate: true } }, { then: link.dataset.then });
});

addEventListener("pageshow", () => {
  lastSubmitted = 0;
  for (const form of document.querySelectorAll("form[aria-busy]")) {
    form.ariaBusy = null;
    form.classList.remove("htmx-request");
  }
});
