// The chat box is free again as soon as a message is sent. The message waits above it until the server has it.
import { commandKeys, newKey, send } from "./commands.js";
import * as store from "./draft-store.js";
import { speaker } from "./speaker.js";

const box = document.getElementById("chat");
const outbox = document.getElementById("outbox");
const url = box?.form.getAttribute("hx-post");
const storeKey = (key) => `outbox ${url} ${key}`;

function fillBox(text) {
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function addLine(message) {
  const line = outbox.querySelector("template").content.firstElementChild.cloneNode(true);
  line.querySelector("span").textContent = message.text;
  line.querySelector("[data-again]").onclick = () => deliver(message, line);
  line.querySelector("[data-drop]").onclick = () => drop(message, line);
  return outbox.appendChild(line);
}

function drop({ key }, line) {
  store.remove(storeKey(key));
  line.remove();
}

async function deliver(message, line) {
  const { text, key, speaker: spokenAs = "" } = message;
  line.ariaBusy = "true";
  const isTaken = await send(url, { text, speaker: spokenAs }, key);
  line.ariaBusy = null;
  // Never joined to what is in the box, which could make a whisper public.
  if (!isTaken && (box.value || spokenAs !== speaker())) return;
  if (!isTaken) {
    commandKeys.set(box.form, key);
    fillBox(text);
  }
  drop(message, line);
}

function fitBox() {
  box.style.height = "";
  if (box.value && box.scrollHeight) box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}

// A phone has no Shift+Enter, so its return key makes a line. Enter also ends a word in an input method.
function sendOnEnter(event) {
  const isComposing = event.isComposing || event.keyCode === 229;
  const isPhone = matchMedia("(pointer: coarse)").matches && !(event.ctrlKey || event.metaKey);
  if (event.key !== "Enter") return;
  // The table's own Enter would answer a prompt.
  event.stopPropagation();
  if (event.shiftKey || isComposing || isPhone) return;
  event.preventDefault();
  if (box.value.trim()) box.form.requestSubmit();
}

if (box) {
  box.addEventListener("keydown", sendOnEnter);
  for (const type of ["input", "focus"]) box.addEventListener(type, fitBox);
  box.form.addEventListener("htmx:config:request", (event) => {
    event.preventDefault();
    event.stopPropagation();
    const message = { text: box.value, speaker: speaker(), key: commandKeys.get(box.form) ?? newKey() };
    commandKeys.delete(box.form);
    store.write(storeKey(message.key), message);
    fillBox("");
    deliver(message, addLine(message));
  });
  for (const [, message] of store.entries(storeKey(""))) addLine(message);
}
