const notices = document.getElementById("notices");

function expire(element) {
  element.addEventListener("click", () => element.remove());
  setTimeout(() => element.remove(), 3000 + element.textContent.length * 50);
}

export function notice(text, kind = "error") {
  const element = Object.assign(document.createElement("p"), { className: `notice ${kind}`, textContent: text });
  // An open dialog covers everything that isn't inside it.
  (document.querySelector("dialog[open]") ?? document.body).append(notices);
  notices.replaceChildren(element);
  expire(element);
}

// What was said in one dialog would otherwise turn up in the next.
document.getElementById("dialog")?.addEventListener("close", ({ target }) => {
  if (!target.open && target.contains(notices)) notices.querySelector(".error")?.remove();
});

for (const element of notices.children) expire(element);
