// Steps through the page's [data-step] elements, each of which names its picture.

const PLAY_MS = 1600;

const stepper = document.querySelector("[data-stepper]");
const list = document.querySelector("[data-steps]");
const steps = [...list.querySelectorAll("[data-step]")];
const last = steps.length - 1;
const part = (selector) => stepper.querySelector(selector);
const slider = part("input[type=range]");
// A game may have none.
const picture = part("[data-picture]");

let at = 0;
let timer = null;

const targets = { first: () => 0, back: () => at - 1, next: () => at + 1, last: () => last };
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };

// One request at a time, so that dragging the slider does not have every step drawn.
function loadPicture() {
  const wanted = steps[at].dataset.step;
  if (!picture?.complete) return;
  if (picture.getAttribute("src") !== wanted) picture.src = wanted;
  else if (at < last) new Image().src = steps[at + 1].dataset.step;
}

function show(index) {
  steps[at].removeAttribute("aria-current");
  at = Math.min(Math.max(index, 0), last);
  const step = steps[at];
  step.setAttribute("aria-current", "step");
  part("[data-caption]").replaceChildren(...step.cloneNode(true).children);
  part("[data-count]").textContent = `${at} / ${last}`;
  slider.value = at;
  for (const button of stepper.querySelectorAll("[data-go]")) {
    const target = targets[button.dataset.go]();
    button.setAttribute("aria-disabled", target === at || target < 0 || target > last);
  }
  list.scrollTop = step.offsetTop - list.clientHeight / 4;
  loadPicture();
}

function play(on) {
  clearInterval(timer);
  timer = on ? setInterval(playOn, PLAY_MS) : null;
  part("[data-play]").setAttribute("aria-pressed", on);
}

function playOn() {
  show(at + 1);
  if (at === last) play(false);
}

function go(index) {
  play(false);
  show(index);
}

picture?.addEventListener("load", loadPicture);
picture?.addEventListener("error", loadPicture);
slider.addEventListener("input", () => go(Number(slider.value)));
for (const button of stepper.querySelectorAll("[data-go]")) {
  button.addEventListener("click", () => go(targets[button.dataset.go]()));
}
part("[data-play]").addEventListener("click", () => {
  if (timer) return play(false);
  play(true);
  if (at === last) show(0);
  else playOn();
});
for (const [index, step] of steps.entries()) {
  step.addEventListener("click", () => {
    go(index);
    (picture ?? stepper).scrollIntoView({ block: "nearest", behavior: "smooth" });
  });
}
document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, textarea, select");
  const chord = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (typing || chord || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  go(targets[keys[event.key]]());
});

slider.max = last;
show(Number(stepper.dataset.start));
