/** Runs your own code at a fixed rate, so that it moves the same at any frame rate. Read x and y. */
export class FixedStep {
  constructor(tuning, x, y) {
    Object.assign(this, { tuning, x, y, ticks: 0, position: { x, y }, before: { x, y }, input: { x, y } });
  }

  /** `position` is where the last tick left it. `input` is the target's position, or the stick. */
  tick(position, input, dt) {
    // YOUR CODE GOES HERE. For example: position.x += (input.x - position.x) * 0.1;
  }

  step(inputX, inputY, dt) {
    if (!(dt > 0 && dt < Infinity)) return;
    const { tick, interpolate, follows } = this.tuning, frame = Math.min(dt, 1) * tick; // a long pause is dropped
    for (this.ticks += frame; this.ticks > 1 - 1e-9; this.ticks--) {
      const ago = follows ? (this.ticks - 1) / frame : 0; // a target is seen as it was at the tick
      const input = { x: inputX + (this.input.x - inputX) * ago, y: inputY + (this.input.y - inputY) * ago };
      this.before = { ...this.position };
      this.tick(this.position, input, 1 / tick);
    }
    const share = interpolate ? this.ticks : 1; // show it between its last two ticks
    this.x = this.before.x + (this.position.x - this.before.x) * share;
    this.y = this.before.y + (this.position.y - this.before.y) * share;
    this.input = { x: inputX, y: inputY };
  }
}
