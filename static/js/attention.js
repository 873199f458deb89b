// Tells a player that it is their move: in the tab's title, to a screen reader, and with a sound if they want one.
const title = document.title;
const prompt = document.getElementById("prompt");
const toggle = document.getElementById("sound");
let audio, announced, hadFocus;

const wantsSound = () => localStorage.getItem("sound") === "on";

function chime() {
  audio ??= new AudioContext();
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

function notice() {
  const form = prompt.querySelector("[data-prompt]");
  document.title = form ? `Your move · ${title}` : title;
  if (form && form.id !== announced) {
    document.getElementById("announcer").textContent = `Your move. ${form.querySelector("h2").textContent}`;
    if (!announced && wantsSound() && navigator.userActivation?.hasBeenActive !== false) chime();
    // The last prompt took the focus with it when it went.
    if (hadFocus && document.activeElement === document.body) form.querySelector(".die-input, [type=submit]").focus();
  }
  announced = form?.id;
}

toggle.addEventListener("click", () => {
  localStorage.setItem("sound", wantsSound() ? "off" : "on");
  showToggle();
  if (wantsSound()) chime();
});
document.addEventListener("focusin", ({ target }) => (hadFocus = prompt.contains(target) && target.matches(":focus-visible")));
document.addEventListener("pushed", notice);
showToggle();
notice();
