// The server keeps time in UTC, and only the browser knows where the reader is.
const format = (options) => new Intl.DateTimeFormat(undefined, options).format;
const [date, time, clock] = [{ dateStyle: "full" }, { dateStyle: "medium", timeStyle: "short" }, { timeStyle: "short" }].map(format);
const dayAndClock = format({ day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
const FORMATS = { date, time, said: (when) => (when.toDateString() === new Date().toDateString() ? clock : dayAndClock)(when) };

function localise() {
  for (const [kind, written] of Object.entries(FORMATS)) {
    for (const element of document.querySelectorAll(`[data-${kind}]`)) {
      const text = written(new Date(element.dataset[kind]));
      if (element.textContent !== text) element.textContent = text;
    }
  }
}

for (const type of ["htmx:after:swap", "pushed"]) document.addEventListener(type, localise);
localise();
