// Draws the eye to whose move it is. A player's own is also in the tab's title, read out, and sounded if they like.
import { withStorage } from "./draft-store.js";
const title = document.title;
const prompt = document.getElementById("prompt");
const toggle = document.getElementById("sound");
let audio, announced, hadFocus, followed;

const wantsSound = () => withStorage((kept) => kept.getItem("sound")) === "on";

// iOS keeps a context silent unless a tap made it, and suspends it again whenever the phone sleeps.
function wakeAudio() {
  if (!wantsSound()) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

function chime() {
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 660 }), new GainNode(audio, { gain: 0.15 })];
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.5);
}

function showToggle() {
  toggle.setAttribute("aria-pressed", wantsSound());
  toggle.textContent = `Sound on your move: ${wantsSound() ? "on" : "off"}`;
}

function announce() {
  const form = prompt.querySelector("[data-prompt]");
  document.title = form ? `Your move · ${title}` : title;
  if (form && form.id !== announced) {
    document.getElementById("announcer").textContent = `Your move. ${form.querySelector("h2").textContent}`;
    if (!announced && wantsSound() && audio?.state === "running") chime();
    // The last prompt took the focus with it when it went.
    if (hadFocus && document.activeElement === document.body) form.querySelector(".die-input, [type=submit]").focus();
  }
  announced = form?.id;
}

// Only when the turn passes, so that someone reading down a long order is left alone.
function followTurn() {
  const card = document.querySelector(".order > .awaited");
  if (!card || card.id === followed) return;
  followed = card.id;
  const pane = card.closest(".order-pane");
  const [inner, outer] = [card, pane].map((element) => element.getBoundingClientRect());
  if (inner.top < outer.top || inner.bottom > outer.bottom) pane.scrollTop += inner.top - outer.top - outer.height / 3;
}

function onEveryPush(act) {
  document.addEventListener("pushed", act);
  act();
}

// A browser offers this only over HTTPS, may refuse on a low battery, and lets go whenever the page is hidden.
const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
// Safari grants the first one only after a tap.
document.addEventListener("pointerup", stayAwake, { once: true });
stayAwake();

onEveryPush(followTurn);
// A place and the big screen have no prompt.
if (prompt) {
  toggle.addEventListener("click", () => {
    withStorage((kept) => kept.setItem("sound", wantsSound() ? "off" : "on"));
    showToggle();
    wakeAudio();
    if (wantsSound()) chime();
  });
  for (const type of ["click", "touchend", "keydown"]) document.addEventListener(type, wakeAudio, true);
  document.addEventListener("focusin", ({ target }) => (hadFocus = prompt.contains(target) && target.matches(":focus-visible")));
  showToggle();
  onEveryPush(announce);
}
