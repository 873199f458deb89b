// A sheet's tabs, on its page or in the bar's pane. Pushes change only the parts inside them, so the open tab stays open.
const tabs = () => [...document.querySelectorAll(".sheet-tabs [role=tab]")];
const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));
const memoryKey = () => `sheet tab ${document.querySelector(".sheet-tabs")?.dataset.character}`;

// A browser may refuse storage.
function remembered(id) {
  try {
    if (id) sessionStorage.setItem(memoryKey(), id);
    return sessionStorage.getItem(memoryKey());
  } catch {
    return null;
  }
}

function show(chosen) {
  if (!chosen) return;
  for (const tab of tabs()) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    panelOf(tab).hidden = tab !== chosen;
  }
  remembered(chosen.id);
}

function choose(tab) {
  show(tab);
  tab.focus({ preventScroll: true });
  // The row may be stuck to an edge, far from where the tab starts.
  const row = tab.parentElement.getBoundingClientRect();
  const gap = panelOf(tab).getBoundingClientRect().top - row.bottom;
  if (gap < 0 || gap > row.height / 3) panelOf(tab).scrollIntoView();
  // A reload would otherwise go back to the section that was linked to.
  if (linked()) history.replaceState(history.state, "", location.pathname + location.search);
}

function reveal(element) {
  const tab = tabs().find((one) => panelOf(one).contains(element));
  if (!tab || !panelOf(tab).hidden) return;
  show(tab);
  (element.closest(".sheet-part") ?? element).scrollIntoView();
}

const linked = () => document.getElementById(location.hash.slice(1))?.closest(".sheet-tabs *");
const restore = () => show(tabs().find(({ id }) => id === remembered()));

document.addEventListener("click", ({ target }) => {
  if (tabs().includes(target)) choose(target);
});

document.addEventListener("keydown", (event) => {
  const all = tabs();
  const at = all.indexOf(event.target);
  const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % all.length, Home: 0, End: -1 }[event.key];
  if (at < 0 || next === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  choose(all.at(next));
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx?.target?.id === "pane-sheet") restore();
  // A draft that comes back, or a form that was refused, has to be seen.
  else if (ctx?.target?.matches?.(".editor:has(form)") && ctx.text) reveal(ctx.target);
});
addEventListener("hashchange", () => reveal(linked()));

restore();
reveal(linked());
