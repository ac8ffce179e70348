/** Trails a target on a spring, the same at any frame rate. Read x and y. */
export class Follower {
  constructor(tuning, targetX, targetY) {
    this.rate = -Math.log(1 - tuning.threshold) / tuning.time;
    this.offset = tuning.offset ?? { x: 0, y: 0 };  //: offset
    this.targetTeleported(targetX, targetY);
    Object.assign(this, this.aim);  //: !start
    Object.assign(this, tuning.start ?? this.aim);  //: start
  }

  /** Call this after the target has moved. */
  step(targetX, targetY, dt) {
    if (!(dt > 0 && dt < Infinity)) return;
    const before = this.aim;
    this.aim = { x: targetX, y: targetY };  //: !offset
    this.aim = { x: targetX + this.offset.x, y: targetY + this.offset.y };  //: offset
    const k = 1 - Math.exp(-this.rate * dt); // the share to lerp by
    const along = 1 - k / (this.rate * dt); // the share of the target's own move that it makes too
    this.x += (before.x - this.x) * k + (this.aim.x - before.x) * along;
    this.y += (before.y - this.y) * k + (this.aim.y - before.y) * along;
  }

  /** Call this after a teleport, so that the jump isn't read as velocity. */
  targetTeleported(targetX, targetY) {
    this.aim = { x: targetX, y: targetY };  //: !offset
    this.aim = { x: targetX + this.offset.x, y: targetY + this.offset.y };  //: offset
  }
}
