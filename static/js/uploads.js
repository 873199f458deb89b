// Sends a form marked data-upload with a bar for the sending, and then for the server's reading. Fetch can't show one.
import { csrfToken, newKey } from "./commands.js";
import { notice } from "./notices.js";

const MB = 2 ** 20;

function meter(form) {
  const line = Object.assign(document.createElement("p"), { className: "uploading", role: "status" });
  const [words, bar] = ["span", "progress"].map((tag) => line.appendChild(document.createElement(tag)));
  form.append(line);
  return {
    line,
    show(doing, done, total) {
      words.textContent = doing;
      if (total) Object.assign(bar, { max: total, value: done });
      else bar.removeAttribute("value");
    },
  };
}

async function follow(key, request, { show }) {
  // It says which of this browser's sign-ins is asking.
  const campaign = location.pathname.match(/^\/campaigns\/(\d+)/)?.[1] ?? "";
  while (request.readyState !== XMLHttpRequest.DONE) {
    const reply = await fetch(`/progress/?campaign=${campaign}`, { headers: { "Idempotency-Key": key } }).catch(() => {});
    const { doing, done, total } = (await reply?.json().catch(() => {})) ?? {};
    show(doing ?? "Reading it", done, total);
    await new Promise((resolve) => setTimeout(resolve, 400));
  }
}

function answered(form, request) {
  // Only an ended session is redirected, and the sign-in page doesn't belong in a fragment.
  if (request.responseURL && new URL(request.responseURL).pathname !== new URL(form.getAttribute("action"), location).pathname) return location.reload();
  const onward = request.getResponseHeader("HX-Redirect");
  const isPlain = request.getResponseHeader("Content-Type")?.startsWith("text/plain");
  // Any other reply may be only a preview.
  if (onward || request.status === 204) form.dispatchEvent(new Event("command:accepted", { bubbles: true }));
  if (onward) location.assign(onward);
  else if (request.status === 204) form.dispatchEvent(new Event("command:done", { bubbles: true }));
  else if ([200, 422].includes(request.status)) {
    htmx.swap({ sourceElement: form, target: document.querySelector(form.dataset.upload), swap: "innerHTML", text: request.responseText });
  } else if (isPlain) notice(request.responseText);
  else if (request.status === 413) notice("A proxy in front of the server refused a file of that size. Ask whoever runs it to raise the limit.");
  else if ([502, 504].includes(request.status)) notice("No answer came from the server. It may still be importing: look before you try again.");
  else notice(request.status ? "The server hit an error, and nothing was changed." : "The upload was cut off. Your file is still chosen: try again.");
}

function tooLarge(form) {
  const input = [...form.querySelectorAll("[type=file][data-most]")].find(({ files, dataset }) => files[0]?.size > dataset.most);
  if (input) notice(`That file is ${Math.ceil(input.files[0].size / MB)} MB, and the limit is ${Math.floor(input.dataset.most / MB)} MB.`);
  return input;
}

document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    if (!form.matches("[data-upload]")) return;
    event.preventDefault();
    if (form.ariaBusy || tooLarge(form)) return;
    const [request, key, progress] = [new XMLHttpRequest(), newKey(), meter(form)];
    form.ariaBusy = "true";
    request.open("POST", form.getAttribute("action"));
    for (const header of Object.entries({ "X-CSRFToken": csrfToken(), "Idempotency-Key": key, "HX-Request": "true" })) request.setRequestHeader(...header);
    request.upload.onprogress = ({ loaded, total }) => progress.show("Sending it", loaded, total);
    request.upload.onload = () => follow(key, request, progress);
    request.onloadend = () => {
      form.ariaBusy = null;
      progress.line.remove();
      answered(form, request);
    };
    request.send(new FormData(form, event.submitter));
  },
  true,
);
