// Moves the reader through the page. One stop is the current one: the header, a lesson's heading, a step or the footer.
// It is marked, the address names it, and PageDown and PageUp count from it.

const stops = [...document.querySelectorAll(".stop")];
const stepOf = stop => steps.find(step => step.element === stop);
let current = stops[0];
let lastScroll = scrollY;
let settling;

function mark(stop) {
  current.classList.remove("current");
  current = stop;
  current.classList.add("current");
  lastScroll = scrollY;
}

function writeAddress() {
  history.replaceState(null, "", current.id ? `#${current.id}` : location.href.split("#")[0]);
}

function goTo(stop) {
  stop === stops[0] ? scrollTo(0, 0) : stop.scrollIntoView();
  stepOf(stop) ? stepOf(stop).focus() : document.activeElement.blur();
  mark(stop);
  writeAddress();
}

function show(step) {
  step.cover?.remove();
  goTo(step.element);
  step.play(true);
}

function isWhollyInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= -1 && bottom <= innerHeight + 1;
}

function isBeingRead(stop) {
  const { top, bottom } = stop.getBoundingClientRect();
  return top >= -1 || bottom > innerHeight / 3;
}

// A stop stays current while it or its focus ring is in view, because the last ones can't scroll to the top.
// Otherwise it is the first that is in view, unless only its foot is left.
function followScrolling() {
  if (lastScroll === scrollY) return;
  lastScroll = scrollY;
  const focused = document.activeElement;
  if (scrollY && isWhollyInView(current.contains(focused) ? focused : current)) return;
  mark(scrollY ? stops.find(isBeingRead) ?? stops.at(-1) : stops[0]);
  clearTimeout(settling);
  settling = setTimeout(writeAddress, 150);  // browsers limit how often the address may change
}

function followAddress() {
  const named = document.getElementById(location.hash.slice(1));
  if (stops.includes(named)) goTo(named);
}

// Going on uncovers an answer before it leaves it. Going back uncovers nothing.
function turnPage(way) {
  const step = stepOf(current);
  if (way > 0 && step?.cover) return show(step);
  const index = stops.indexOf(current);
  const ahead = way > 0 ? stops.slice(index + 1) : stops.slice(0, index).reverse();
  const next = ahead.map(stepOf).find(Boolean);
  if (next && (way > 0 || !next.cover)) return show(next);
  for (const each of steps) each.pause();
  goTo(next?.element ?? ahead.at(-1) ?? current);
}

for (const step of steps) {
  step.cover?.addEventListener("click", () => show(step));
  step.element.addEventListener("focusin", () => mark(step.element));
}
addEventListener("scroll", followScrolling);
addEventListener("hashchange", followAddress);
// A link to the address that the page has already fires no "hashchange".
addEventListener("click", event => event.target.closest("a[href^='#']") && setTimeout(followAddress));

// Give a key to the current step, and return whether it was taken.
function control(step, { key, target, shiftKey }) {
  if (!step?.canPlay) return false;
  const isInside = step.element.contains(target);
  const onTheScrubber = target === step.scrubber ? { ArrowDown: -1, ArrowUp: 1 } : {};
  const way = { ArrowLeft: -1, ArrowRight: 1, ...onTheScrubber }[key];
  if (way && !(isInside && target.closest(".control"))) {
    step.focus();
    step.nudge(way, shiftKey);
    return true;
  }
  // Until the reader has used a step, the space bar scrolls as it does on any page.
  if (key === " " && target.closest(".step") && !(isInside && target.matches("button"))) {
    if (!(isInside && target.matches("input"))) step.focus();
    step.toggle();
    return true;
  }
  return false;
}

addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  followScrolling();
  const way = { PageDown: 1, PageUp: -1 }[event.key];
  if (way) turnPage(way);
  if (way || control(stepOf(current), event)) event.preventDefault();
});

// After a reload or Back, the browser restores the scrolling instead.
const isFirstVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
const named = document.getElementById(location.hash.slice(1));
if (stops.includes(named)) isFirstVisit ? goTo(named) : mark(named);
