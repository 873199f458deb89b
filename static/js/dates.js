// The server keeps time in UTC, and only the browser knows where the reader is.
const FORMATS = { date: { dateStyle: "full" }, time: { dateStyle: "medium", timeStyle: "short" } };

function localise() {
  for (const [kind, format] of Object.entries(FORMATS)) {
    for (const element of document.querySelectorAll(`[data-${kind}]`)) {
      element.textContent = new Date(element.dataset[kind]).toLocaleString(undefined, format);
    }
  }
}

document.addEventListener("htmx:after:swap", localise);
localise();
