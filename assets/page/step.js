// The page runs no simulation. Each combination of a step's controls was recorded as a clip, and this script plays them.

const bytesOf = element => Uint8Array.from(atob(element.textContent), letter => letter.charCodeAt(0));
const unzipped = element => new Response(new Blob([bytesOf(element)]).stream().pipeThrough(new DecompressionStream("gzip")));
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// This stands in for the video in a step that has none.
class Stopwatch extends EventTarget {
  paused = true;
  #time = 0;
  #since = 0;
  get currentTime() { return this.#time + (this.paused ? 0 : (performance.now() - this.#since) / 1000); }
  set currentTime(time) {
    [this.#time, this.#since] = [time, performance.now()];
    this.dispatchEvent(new Event("seeked"));
  }
  async play() { [this.#since, this.paused] = [performance.now(), false]; }
  pause() { [this.#time, this.paused] = [this.currentTime, true]; }
}

class Step {
  playing = false;
  // The playhead, in scene time. It is Infinity at a clip's end, and null where the step rests.
  // Either may come at another time in another clip.
  time = null;
  #loading;
  #request;
  #sought;
  #drawn = false;
  #shown = new Map();

  constructor(element) {
    const find = selector => element.querySelector(selector);
    this.element = element;
    this.media = find("video") ?? new Stopwatch();
    this.canvases = [...element.querySelectorAll("canvas")];
    [this.button, this.scrubber, this.clock] = [".transport button", ".transport input", ".clock"].map(find);
    this.words = find(".transport").dataset;
    this.controls = [...element.querySelectorAll(".control")];
    this.media.addEventListener("seeked", () => {
      const { clip, frame } = this.#sought;
      this.#sought = null;
      if (!this.playing && !this.media.paused) return this.#seek();
      this.#draw(clip, frame);
      if (clip !== this.clip || frame !== this.frame) this.#seek();
    });
    if (this.media.requestVideoFrameCallback) this.#paintLateFrames();
    for (const each of [this.button, ...element.querySelectorAll(".screen")]) each.addEventListener("click", () => this.toggle());
    this.scrubber.oninput = () => {
      const frame = this.scrubber.valueAsNumber;
      this.scrub(() => frame);
    };
    for (const control of this.controls) control.oninput = () => this.choose();
  }

  // A step is unpacked when it is first used, so a long page opens quickly.
  load() {
    return this.#loading ??= (async () => {
      const video = bytesOf(this.element.querySelector("script.video"));
      if (video.length) await new Promise(resolve => {
        this.media.onloadedmetadata = resolve;
        this.media.onerror = () => this.clock.textContent = this.words.noVideo;
        this.media.src = URL.createObjectURL(new Blob([video], { type: "video/mp4" }));
      });
      Object.assign(this, await unzipped(this.element.querySelector("script.clips")).json());
      this.#readControls();
    })();
  }

  get cover() { return this.element.querySelector(".cover"); }
  get canPlay() { return !this.cover && !this.scrubber.parentElement.hidden; }
  get last() { return this.clip.times.length - 1; }
  get frame() {
    if (this.time === null) return this.clip.rest;
    return Math.max(this.clip.times.findLastIndex(time => time <= this.time + 1e-6), 0);
  }

  // Put the ring on what the space bar and the arrows control.
  focus() {
    const control = this.element.querySelector(".control [type=range], .control :checked");
    const handle = this.cover ?? (this.canPlay ? this.scrubber : control ?? this.element);
    handle.focus({ preventScroll: true, focusVisible: true });
  }

  nudge(way, byOneFrame) { this.scrub(() => this.frame + way * (byOneFrame ? 1 : this.rate / 10)); }

  async choose() {
    await this.load();
    this.#readControls();
    this.#seek();
  }

  async scrub(frameWanted) {
    await this.load();
    this.pause();
    this.#moveTo(frameWanted());
    this.#seek();
  }

  toggle() { this.playing ? this.pause() : this.play(); }

  async play(fromStart) {
    for (const step of steps) step.pause();
    this.#setPlaying(true);
    await this.load();
    if (!this.playing) return;
    if (fromStart || this.time === null || this.frame === this.last) this.#moveTo(0);
    this.#seek();
    this.media.play().catch(error => error.name === "AbortError" || this.pause());
    this.#tick();
  }

  pause() {
    if (!this.playing) return;
    this.#setPlaying(false);
    if (this.clip) this.#seek();
  }

  #setPlaying(playing) {
    this.playing = playing;
    this.element.classList.toggle("playing", playing);
    this.button.ariaLabel = playing ? this.words.pause : this.words.play;
  }

  #readControls() {
    let index = 0;
    for (const control of this.controls) {
      const texts = JSON.parse(control.dataset.texts), input = control.querySelector("[type=range], :checked");
      control.querySelector(".chosen").textContent = texts[input.value];
      if (input.type === "range") input.ariaValueText = texts[input.value];
      index = index * texts.length + Number(input.value);
    }
    this.clip = this.clips[index];
  }

  #moveTo(frame) { this.time = frame >= this.last ? Infinity : this.clip.times[Math.max(frame, 0)]; }

  // One seek finishes before the next starts. Otherwise nothing would be drawn while a slider is being dragged.
  #seek() {
    this.#placeScrubber();
    if (this.#sought) return;
    if (!this.playing) this.media.pause();  // only between seeks, since WebKitGTK plays on if it is paused during one
    this.#sought = { clip: this.clip, frame: this.frame };
    this.media.currentTime = (this.clip.first + this.frame + 0.5) / this.rate;
  }

  #placeScrubber() { Object.assign(this.scrubber, { max: this.last, value: this.frame }); }

  #tick() {
    cancelAnimationFrame(this.#request);
    if (!this.playing) return;
    this.#request = requestAnimationFrame(() => this.#tick());
    if (this.#sought) return;
    this.#moveTo(Math.floor(this.media.currentTime * this.rate) - this.clip.first);
    this.#placeScrubber();
    // At the end the video may have run on into the next clip, so pausing seeks back before anything is drawn.
    if (this.frame < this.last) return this.#draw(this.clip, this.frame);
    this.time = null;
    this.pause();
  }

  // A browser may fire "seeked" before the frame can be drawn. The old picture would then stay beside the new numbers.
  #paintLateFrames() {
    this.media.requestVideoFrameCallback(() => {
      this.#paintLateFrames();
      if (this.#drawn && !this.#sought && !this.playing) this.#paint();
    });
  }

  // A frame holds the stage and each diagram, one below the other.
  #paint() {
    for (const canvas of this.canvases) canvas.getContext("2d").drawImage(this.media, 0, -canvas.dataset.top);
  }

  #draw(clip, frame) {
    const { axis } = this, time = clip.times[frame];
    this.#drawn = true;
    this.#paint();
    this.clock.textContent = this.scrubber.ariaValueText = `${time.toFixed(clip.times[1] - clip.times[0] < 0.005 ? 3 : 2)} ${this.words.seconds}`;
    this.element.classList.toggle("moved", clip !== this.clips[this.own] || frame !== clip.rest);
    this.element.style.setProperty("--played", clamp((time - axis[0]) / (axis[1] - axis[0]), 0, 1));
    for (const part of this.element.querySelectorAll("[data-part]")) {
      const html = clip.parts[part.dataset.part]?.findLast(([from]) => from <= frame)?.[1] ?? "";
      if (this.#shown.get(part) === html) continue;
      this.#shown.set(part, html);
      part.style.minHeight = `${part.getBoundingClientRect().height}px`;  // so that what is below doesn't jump up and down
      part.innerHTML = html;
      fit(part);
    }
  }
}

// Shrink a formula whose widest term doesn't fit, and scroll a long listing to its highlighted line.
function fit(part) {
  for (const formula of part.querySelectorAll(".formula")) {
    const widths = [...formula.querySelectorAll("math")].map(term => Math.max(term.scrollWidth, term.getBoundingClientRect().width));
    formula.style.setProperty("--widest", Math.max(1, ...widths) / parseFloat(getComputedStyle(formula).fontSize));
  }
  const lit = [...part.querySelectorAll(".line.lit")].at(-1), panel = part.closest(".panel");
  if (lit && (lit.offsetTop < panel.scrollTop || lit.offsetTop + lit.offsetHeight > panel.scrollTop + panel.clientHeight * 0.85))
    panel.scrollTop = lit.offsetTop - panel.clientHeight / 2;
}

async function loadFont() {
  const packed = document.getElementById("font");
  if (!packed.textContent) return;
  const font = new FontFace("formulas", await unzipped(packed).arrayBuffer());
  document.fonts.add(await font.load());
}

const steps = [...document.querySelectorAll(".step")].map(element => new Step(element));
const parts = document.querySelectorAll("[data-part]");
document.body.classList.add("scripted");
loadFont().finally(() => {
  parts.forEach(fit);
  document.body.classList.add("fitted");
});
addEventListener("beforeprint", () => steps.forEach(step => step.pause()));
document.addEventListener("visibilitychange", () => steps.forEach(step => step.pause()));
let width = innerWidth;
addEventListener("resize", () => {
  if (width !== innerWidth) parts.forEach(part => part.style.minHeight = "");
  width = innerWidth;
});
