// The bar on every page of a campaign. One pane is open at a time, and the socket is sent only that pane's regions.
const dock = document.querySelector(".dock");
const chat = document.getElementById("chat");
export const isPhone = matchMedia("(max-width: 60rem)");
const paneOf = (key) => document.querySelector(`[data-pane="${key}"]`);
const buttonOf = (key) => dock.querySelector(`.dock-bar [data-tab="${key}"]`);
const memoryKey = `dock ${dock.dataset.campaign}`;
let socket;
let screen = "";

export const openTab = () => document.body.dataset.dock ?? "";

// A browser may refuse storage.
function remembered(changes) {
  try {
    const state = { ...JSON.parse(sessionStorage.getItem(memoryKey)), ...changes };
    sessionStorage.setItem(memoryKey, JSON.stringify(state));
    return state;
  } catch {
    return {};
  }
}

function follow(name) {
  screen = name;
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ tab: name }));
}

/** Opens a tab, or with "" closes it. `source` is another address for a pane that is fetched. */
export function show(key, source) {
  document.body.dataset.dock = key;
  for (const button of dock.querySelectorAll(".dock-bar [data-tab]")) button.ariaExpanded = String(button.dataset.tab === key);
  for (const pane of dock.querySelectorAll("[data-pane]")) pane.hidden = pane.dataset.pane !== key;
  const body = document.getElementById(`pane-${key}`);
  const shown = body?.querySelector("[data-screen]");
  // A live pane is brought up to date by the socket, and so keeps its place and its open forms.
  if (body && (source ? source !== shown?.dataset.source : !shown)) {
    follow("");
    htmx.ajax("GET", source ?? body.dataset.source, { source: body, target: body, swap: "innerHTML" });
  } else follow((shown ?? buttonOf(key))?.dataset.screen ?? "");
  document.dispatchEvent(new Event("dock:changed"));
}

export function choose(key, source) {
  const before = openTab();
  const pane = paneOf(key);
  // On the party's page, the party is the page.
  if (pane?.matches(".page *")) {
    if (isPhone.matches) show("");
    pane.scrollIntoView();
    return pane.focus();
  }
  show(key, source);
  if (dock.contains(paneOf("chat")) && (key || before) === "chat") remembered({ tab: key });
  // A phone's keyboard would hide what there is to read.
  if (key === "chat" && chat && !isPhone.matches) chat.focus();
  else (pane?.querySelector(":scope > header h2") ?? pane ?? buttonOf(before))?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("dock:chosen"));
}

function markStage() {
  const link = dock.querySelector(".dock-stage");
  link.ariaCurrent = link.pathname === location.pathname ? "page" : null;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const button = target.closest("[data-tab]");
  const card = target.closest(".dock .stretched-link")?.closest("[id^=character-]");
  const sheets = document.getElementById("pane-sheet");
  if (button) choose(button.ariaExpanded === "true" ? "" : button.dataset.tab);
  else if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  else if (card && sheets) {
    event.preventDefault();
    choose("sheet", `${sheets.dataset.source}?character=${card.id.split("-")[1]}`);
  } else if (target.closest(".dock-stage[aria-current]") && !location.search) {
    event.preventDefault();
    choose("");
  }
});

document.addEventListener("keydown", ({ key, target, defaultPrevented }) => {
  if (key === "Escape" && !defaultPrevented && openTab() && target.closest(".dock, [data-pane]")) choose("");
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx?.target?.id === `pane-${openTab()}`) follow((ctx.target.querySelector("[data-screen]") ?? buttonOf(openTab())).dataset.screen);
});
document.addEventListener("htmx:ws:after:connection", ({ detail }) => {
  ({ socket } = detail.connection);
  follow(screen);
});
document.addEventListener("pushed", markStage);
addEventListener("pagehide", () => remembered({ wasTyping: document.activeElement === chat && chat.value !== "" }));

// Whatever else sticks to the bottom of the window, or is scrolled to, stays clear of the bar.
new ResizeObserver(() => document.documentElement.style.setProperty("--dock-height", `${dock.offsetHeight}px`)).observe(dock);

// Chat stays open from page to page where it has room, and anywhere for someone who was in mid-sentence.
const { tab = dock.dataset.opens, wasTyping } = remembered();
const hasRoom = !isPhone.matches && !document.querySelector(".builder") && dock.contains(paneOf("chat"));
if (wasTyping || (hasRoom && tab === "chat")) show("chat");
// So that the socket's first message has the log, and the page is caught up as soon as it is live.
if (screen) {
  const opener = document.getElementById("socket");
  const url = opener.getAttribute("hx-ws:connect");
  opener.setAttribute("hx-ws:connect", `${url}${url.includes("?") ? "&" : "?"}tab=${screen}`);
}
if (wasTyping) chat?.focus({ preventScroll: true });
markStage();
