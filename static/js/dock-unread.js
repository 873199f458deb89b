// Counts what others have said since this device last had the log in view, and shows a whisper until it is put away.
import { choose, isPhone } from "./dock.js";
import * as store from "./draft-store.js";

const MOST = 9;
const list = document.getElementById("unread");
const badge = document.getElementById("badge-chat");
const chat = document.getElementById("chat");
const log = document.getElementById("log");
const key = `read ${list.closest(".dock").dataset.campaign}`;
const all = (kind) => [...list.querySelectorAll(`[data-${kind}]`)];
let read = { talk: 0, whispered: 0 };

const unread = (kind) => all(kind).filter(({ dataset }) => dataset[kind] > read[kind]);

function markRead(kind, line) {
  if (!line) return;
  read[kind] = Number(line.dataset[kind]);
  store.write(key, read);
}

function refresh() {
  read = { ...read, ...store.read(key) };
  // Asking whether the log shows makes the browser lay the page out, so it is asked last.
  const isInView = unread("talk").length + unread("whispered").length && !document.hidden && log.offsetParent && getComputedStyle(log).visibility === "visible";
  if (isInView) markRead("talk", unread("talk").at(-1));
  // A laptop's log is often open and unwatched, and dice may have pushed a whisper out of any log.
  if (isInView && isPhone.matches) {
    for (const whisper of unread("whispered")) {
      if (!document.getElementById(`line-${whisper.dataset.line}`)) break;
      markRead("whispered", whisper);
    }
  }
  const whispers = unread("whispered");
  const count = unread("talk").length + whispers.length;
  for (const whisper of all("whispered")) whisper.classList.toggle("is-unread", whispers.includes(whisper));
  badge.textContent = count > MOST ? `${MOST}+` : count || "";
  badge.classList.toggle("whispered", whispers.length > 0);
}

list.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  markRead("whispered", button.closest("[data-whispered]"));
  refresh();
  if (!button.dataset.reply) return badge.parentElement.focus();
  choose("chat");
  // What was being typed stays, and is whispered unless it is a command already.
  if (!chat.value.startsWith("/")) chat.value = `/w ${button.dataset.reply} ${chat.value}`;
  chat.dispatchEvent(new Event("input", { bubbles: true }));
  chat.focus();
});

for (const type of ["pushed", "dock:changed", "visibilitychange"]) document.addEventListener(type, refresh);
addEventListener("storage", refresh);
refresh();
