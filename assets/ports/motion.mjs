// A walker, a player and a follower from Motion Sandbox (MIT licence), solved exactly in each frame.
// x runs right and y down, and headings are degrees from +x toward +y. Saved as motion.mjs:
//
//     import { Follower, Walker, tunings } from "./motion.mjs";
//
//     const hero = new Walker(tunings["hero"]);
//     const dragon = new Follower(tunings["dragon"], hero.x, hero.y);
//
//     function update(dt) { // each frame, in seconds
//       hero.step(dt);
//       dragon.step(hero.x, hero.y, dt);
//       draw("hero", hero.x, hero.y, hero.heading);
//       draw("dragon", dragon.x, dragon.y);
//     }

const ROUNDING = 1e-9;
const SAME_POINT = 1e-5;
const DEGREE = Math.PI / 180;
const FACING_RATE = -Math.log(0.02) / 0.35; // he faces 98% of a new way after 0.35 s

/** Walks a route as fast as his limits allow. Read x, y, speed, heading and arrived. */
export class Walker {
  heading = 0;
  #tuning;
  #legs; // the one that he is on comes first
  #left; // to the end of that leg
  #pace; // along the unrounded route, which in a bend is more than his speed over the ground
  #stayed;
  #toDoor;

  constructor(tuning) {
    const points = waypoints(tuning.route, tuning.loop, tuning);
    this.#tuning = tuning;
    this.teleport(points[0].x, points[0].y);
    this.#take(joined(straights(this, 0, points, tuning.loop), tuning));
    this.heading = this.#legs[0].heading;
  }

  get arrived() {
    return this.#legs.length === 1 && this.#left === 0 && this.#stayed >= this.#legs[0].wait;
  }

  step(dt) {
    while (dt > 0) dt -= this.#left > 0 ? this.#run(dt) : this.#stay(dt);
    const leg = this.#legs[0];
    ({ x: this.x, y: this.y } = leg.pointAt(this.#left));
    this.speed = this.#pace * distance(ORIGIN, leg.tangentAt(this.#left));
  }

  /**
   * Heads for a new route, with no jump in speed. An empty one halts him. It lifts the stop ahead.
   * A waypoint is [x, y], or { x, y } with perhaps a speed, a wait and a cornerDistance.
   */
  setRoute(route, loop = false) {
    const points = waypoints(route, loop, this.#tuning);
    const swerve = this.speed > 0 && points.length > 0 ? this.#swerve(points, loop) : null;
    this.#take(swerve ?? this.#haltBefore(points, loop));
  }

  /** A door has closed this far along his route. One that he is on or past changes nothing. */
  stopAhead(toDoor) {
    if (toDoor > ROUNDING) this.#toDoor = toDoor;
  }

  liftStop() {
    this.#toDoor = Infinity;
  }

  /** Puts him at rest there, with no route. */
  teleport(x, y) {
    Object.assign(this, { x, y, speed: 0 });
    this.#take([new Leg({ x, y }, 0, this.heading)]);
  }

  #take(legs) {
    this.#legs = legs;
    this.#left = legs[0].length;
    this.#pace = this.speed;
    this.#stayed = 0;
    this.#toDoor = Infinity;
  }

  // Plans the rest of the leg, and goes along it. The rest of a fastest run is itself a fastest
  // run, so planning anew in each frame changes nothing. Returns the time used.
  #run(dt) {
    const leg = this.#legs[0];
    const { stop, brake } = this.#plannedStop();
    const beyond = stop - this.#left;
    const length = beyond < -ROUNDING ? stop : this.#left;
    const lag = shortWay(this.heading, leg.headingAt(this.#left));
    let time = dt;
    if (beyond < -ROUNDING && stop <= ROUNDING) {
      this.#pace = 0;
    } else {
      const endSpeed = beyond > ROUNDING ? Math.min(leg.endSpeed, reachable(0, brake, beyond)) : 0;
      const run = new Run(length, this.#pace, endSpeed, leg.topSpeed, this.#tuning.accel, brake);
      if (run.duration < dt + ROUNDING) time = run.duration;
      const remaining = run.remainingAt(time);
      this.#pace = run.speedAt(time);
      this.#left = this.#left - length + remaining;
      this.#toDoor -= length - remaining;
    }
    this.heading = shortWay(0, leg.headingAt(this.#left) - lag * Math.exp(-FACING_RATE * time));
    return time;
  }

  // A door that slams makes him brake harder: to keep his gap if he can, and else to stop at all.
  #plannedStop() {
    const { brake, emergencyBrake, doorGap } = this.#tuning;
    const toLine = this.#toDoor - doorGap;
    if (ramp(0, this.#pace, brake) <= toLine + ROUNDING) return { stop: toLine, brake };
    const stop = Math.min(Math.max(ramp(0, this.#pace, emergencyBrake), toLine), this.#toDoor);
    return { stop, brake: stop > ROUNDING ? this.#pace ** 2 / (2 * stop) : brake };
  }

  // Waits and turns at the end of a leg, both at once, and then starts the next.
  #stay(dt) {
    const leg = this.#legs[0];
    const toGo = this.#legs.length > 1 ? Math.max(leg.wait, leg.turnTime) - this.#stayed : Infinity;
    const time = Math.min(dt, toGo);
    const share = leg.turnTime > 0
      ? time / Math.max(leg.turnTime - this.#stayed, time)
      : 1 - Math.exp(-FACING_RATE * time);
    this.heading = shortWay(0, this.heading + shortWay(this.heading, leg.nextHeading) * share);
    this.#stayed += time;
    if (toGo < dt + ROUNDING) {
      this.#legs.shift();
      if (leg.repeats) this.#legs.push(leg);
      this.#left = this.#legs[0].length;
      this.#stayed = 0;
    }
    return time;
  }

  // The way onto a new route without stopping, if he can take it.
  #swerve(points, loop) {
    const tuning = this.#tuning;
    const leg = this.#legs[0];
    const heading = leg.headingAt(this.#left);
    const inTime = ([first]) => ramp(first.endSpeed, this.speed, tuning.brake) <= first.length + ROUNDING;
    const usualReach = tuning.cornerDistance || (leg.isBend ? leg.length / 2 : 0);
    if (usualReach === 0) {
      const legs = joined(straights(this, this.heading, points, loop), tuning);
      const limit = cornerSpeed(Math.abs(shortWay(heading, legs[0].heading)), tuning);
      return this.speed <= limit + ROUNDING && inTime(legs) ? legs : null;
    }
    // Round a new corner on his line, after as little braking as will do.
    const reach = Math.min(usualReach, distance(this, points[0]) / 3);
    for (let eighths = 0; eighths <= 8 && reach > SAME_POINT; eighths++) {
      const length = reach + (ramp(0, this.speed, tuning.brake) * eighths) / 8;
      const corner = { ...ahead(this, heading, length), speed: Infinity, cornerDistance: reach };
      const lead = new Leg(corner, length, heading);
      lead.roomToBend = length;
      const legs = joined([lead, ...straights(corner, 0, points, loop)], tuning);
      if (legs[1].isBend && inTime(legs)) return legs;
    }
    return null;
  }

  // He brakes to rest along his line, and turns there.
  #haltBefore(points, loop) {
    const tuning = this.#tuning;
    const moving = this.speed > 0;
    const heading = moving ? this.#legs[0].headingAt(this.#left) : this.heading;
    const length = clamp(this.#plannedStop().stop, 0, ramp(0, this.speed, tuning.brake));
    const rest = { ...ahead(this, heading, length), speed: 0 };
    const halt = new Leg(rest, length, heading);
    const legs = joined([halt, ...straights(rest, heading, points, loop)], tuning);
    if (moving) halt.turnTime = Math.abs(shortWay(heading, halt.nextHeading)) / tuning.turnRate;
    return legs;
  }
}

/** Steered by a stick. Read x, y, vx, vy, speed and heading. */
export class Player {
  vx = 0;
  vy = 0;
  #tuning;
  #wanted = ORIGIN;
  #rate;
  #reversing = false;

  constructor(tuning) {
    this.#tuning = tuning;
    this.#rate = tuning.brake;
    this.x = tuning.start.x;
    this.y = tuning.start.y;
    this.heading = tuning.heading;
  }

  get speed() {
    return Math.hypot(this.vx, this.vy);
  }

  /** His velocity moves in a straight line toward stick × topSpeed. A stick over 1 long counts as 1. */
  step(stickX, stickY, dt) {
    const { topSpeed, accel, brake, turnAccel } = this.#tuning;
    const push = Math.hypot(stickX, stickY);
    const scale = topSpeed / Math.max(push, 1);
    const wanted = { x: stickX * scale, y: stickY * scale };
    // The rate is chosen at the push, or a reversal would ease off halfway.
    if (distance(wanted, this.#wanted) > 0) {
      const [last, velocity, rounding] = [this.#wanted, { x: this.vx, y: this.vy }, 1e-9 * this.speed];
      const slower = this.speed - push * scale > 0.05 * distance(wanted, velocity) + rounding;
      const sameWay = Math.abs(shortWay(bearing(ORIGIN, last), bearing(ORIGIN, wanted))) <= 30;
      const goesOn = this.#reversing && distance(last, velocity) > rounding && sameWay && push > 0 && !slower;
      this.#reversing = wanted.x * this.vx + wanted.y * this.vy < 0 || goesOn;
      this.#rate = this.#reversing ? turnAccel : push === 0 || slower ? brake : accel;
      this.#wanted = wanted;
    }
    const needed = Math.hypot(wanted.x - this.vx, wanted.y - this.vy) / this.#rate;
    const changing = Math.min(dt, needed);
    const lacking = dt < needed ? 1 - dt / needed : 0;
    const vx = wanted.x + (this.vx - wanted.x) * lacking;
    const vy = wanted.y + (this.vy - wanted.y) * lacking;
    this.x += vx * dt + ((this.vx - vx) * changing) / 2;
    this.y += vy * dt + ((this.vy - vy) * changing) / 2;
    this.vx = vx;
    this.vy = vy;
    if (push > 0) {
      const toward = bearing(ORIGIN, wanted);
      this.heading = shortWay(0, toward - shortWay(this.heading, toward) * Math.exp(-FACING_RATE * dt));
    }
  }

  /** Puts him there, as after a collision. */
  teleport(x, y, vx = 0, vy = 0) {
    Object.assign(this, { x, y, vx, vy });
  }
}

/** Trails a target on a spring, with its offset, look-ahead and dead zone. Read x and y. */
export class Follower {
  #x;
  #y;

  constructor(tuning, targetX, targetY) {
    this.#x = new FollowerAxis(tuning, "x", targetX);
    this.#y = new FollowerAxis(tuning, "y", targetY);
  }

  get x() {
    return this.#x.position;
  }

  get y() {
    return this.#y.position;
  }

  /** Call it after the target has moved. */
  step(targetX, targetY, dt) {
    if (dt <= 0) return;
    this.#x.step(targetX, dt);
    this.#y.step(targetY, dt);
  }

  /** Or it would take the jump for one frame of great speed. */
  targetTeleported(targetX, targetY) {
    this.#x.jumpTo(targetX);
    this.#y.jumpTo(targetY);
  }
}

// The target moves steadily through each frame. It drags the anchor, which the spring follows.
class FollowerAxis {
  velocity = 0;
  targetVelocities = [0, 0, 0];
  lastDt = 0;

  constructor(tuning, axis, target) {
    this.tuning = tuning;
    this.offset = tuning.offset[axis];
    this.slack = tuning.deadZone[axis] / 2;
    this.target = this.anchor = target + this.offset;
    this.position = tuning.start?.[axis] ?? this.target;
  }

  step(target, dt) {
    const { model, frequency, damping, response, lookAhead } = this.tuning;
    const velocity = (target + this.offset - this.target) / dt;
    const anchorBefore = this.anchor;
    if (lookAhead === 0) this.dragToMissedCorner(velocity);
    this.anchor = this.dragged(this.target + lookAhead * velocity);
    // What the anchor gains between frames is motion too, to which a damped spring responds.
    if (model === "damped") {
      this.velocity += response * damping * 2 * Math.PI * frequency * (this.anchor - anchorBefore);
    }
    this.target = target + this.offset;
    const drag = this.dragged(this.target + lookAhead * velocity) - this.anchor;
    const dragging = velocity === 0 ? 0 : clamp(drag / velocity, 0, dt);
    this.follow(0, dt - dragging);
    this.follow(velocity, dragging);
    this.targetVelocities = [...this.targetVelocities.slice(1), velocity];
    this.lastDt = dt;
  }

  jumpTo(target) {
    this.target = target + this.offset;
    this.anchor = this.dragged(this.target);
    this.targetVelocities.fill(0);
  }

  dragged(aim) {
    return clamp(this.anchor, aim - this.slack, aim + this.slack);
  }

  // A sharp corner in the last frame pushed the dead zone further than that frame's ends show.
  dragToMissedCorner(after) {
    const [earlier, before, during] = this.targetVelocities;
    if (before * after < 0 && Math.abs(after - before) > 4 * Math.abs(before - earlier)) {
      const share = clamp((during - before) / (after - before), 0, 1);
      this.anchor = this.dragged(this.target - after * share * this.lastDt);
    }
  }

  // Behind a steady anchor, either spring settles on a fixed trail, and its gap from that dies away.
  follow(anchorVelocity, t) {
    const { model, time, threshold, frequency, damping: z, response } = this.tuning;
    const anchorBefore = this.anchor;
    this.anchor += anchorVelocity * t;
    if (model === "spring") {
      const rate = -Math.log(1 - threshold) / time;
      const trail = anchorVelocity / rate;
      const gap = this.position - (anchorBefore - trail);
      this.position = this.anchor - trail + gap * Math.exp(-rate * t);
    } else {
      const w = 2 * Math.PI * frequency;
      const trail = (anchorVelocity * z * (2 - response)) / w;
      const gap = this.position - (anchorBefore - trail);
      const drift = this.velocity - anchorVelocity;
      const { even, odd } = freeSwing(w, z, t);
      this.position = this.anchor - trail + gap * even + (drift + z * w * gap) * odd;
      this.velocity = anchorVelocity + drift * even - (w * gap + z * drift) * w * odd;
    }
  }
}

// exp(-z w t) × cos(beat t), and × sin(beat t) / beat. From critical damping on, they are hyperbolic.
function freeSwing(w, z, t) {
  const beat = w * Math.sqrt(Math.abs(1 - z * z));
  if (z < 1) {
    const decay = Math.exp(-z * w * t);
    return { even: decay * Math.cos(beat * t), odd: (decay * Math.sin(beat * t)) / beat };
  }
  const decay = Math.exp((beat - z * w) * t);
  const odd = beat > 0 ? (decay * (1 - Math.exp(-2 * beat * t))) / (2 * beat) : decay * t;
  return { even: decay - beat * odd, odd };
}

// The fastest way over a length: speed up, cruise and brake. If he is too fast, he brakes harder.
class Run {
  constructor(length, speed, endSpeed, topSpeed, accel, brake) {
    endSpeed = Math.min(endSpeed, reachable(speed, accel, length));
    brake = Math.max(brake, (speed ** 2 - endSpeed ** 2) / (2 * length));
    const spare = length - ramp(speed, endSpeed, accel); // for going faster than endSpeed, and back
    const unlimited = reachable(endSpeed, (accel * brake) / (accel + brake), Math.max(spare, 0));
    const peak = Math.max(Math.min(unlimited, topSpeed), speed, endSpeed);
    const cruise = Math.max(length - ramp(speed, peak, accel) - ramp(endSpeed, peak, brake), 0);
    Object.assign(this, { length, speed, endSpeed, peak, accel, brake });
    this.speedingUp = (peak - speed) / accel;
    this.braking = (peak - endSpeed) / brake;
    this.duration = this.speedingUp + cruise / peak + this.braking;
  }

  speedAt(t) {
    if (t < this.speedingUp) return this.speed + this.accel * t;
    return Math.min(this.endSpeed + this.brake * (this.duration - t), this.peak);
  }

  remainingAt(t) {
    if (t < this.speedingUp) return Math.max(this.length - ((this.speed + this.speedAt(t)) / 2) * t, 0);
    const braking = Math.min(this.duration - t, this.braking);
    return this.peak * (this.duration - t - braking) + ((this.speedAt(t) + this.endSpeed) / 2) * braking;
  }
}

// A straight way, or a bend: a quadratic Bézier, as long in the plan as the two straights it replaces.
class Leg {
  isBend = false;
  repeats = false; // it is on a loop
  topSpeed = Infinity;
  endSpeed = 0;
  turnTime = 0;

  constructor(end, length, heading, nextHeading = heading) {
    Object.assign(this, { end, length, heading, nextHeading });
    this.wait = end.wait ?? 0;
    this.roomToBend = length / 2;
  }

  pointAt(left) {
    const mean = this.tangentAt(left / 2); // it changes evenly
    return { x: this.end.x - mean.x * left, y: this.end.y - mean.y * left };
  }

  tangentAt(left) {
    const share = this.isBend ? left / this.length : 1;
    return ahead(ahead(ORIGIN, this.heading, share), this.nextHeading, 1 - share);
  }

  headingAt(left) {
    return this.isBend ? bearing(ORIGIN, this.tangentAt(left)) : this.heading;
  }
}

// A route with its defaults filled in. Neighbours on one spot count as one.
function waypoints(route, loop, tuning) {
  const asOne = (kept, other) => ({
    ...kept,
    speed: Math.min(kept.speed, other.speed),
    wait: Math.max(kept.wait, other.wait),
    cornerDistance: Math.min(kept.cornerDistance, other.cornerDistance),
  });
  const points = [];
  for (const given of route) {
    const { x = given[0], y = given[1], speed = Infinity, wait = 0, cornerDistance = tuning.cornerDistance } = given;
    if (!Number.isFinite(x) || !Number.isFinite(y)) throw new TypeError("A waypoint is [x, y] or { x, y }.");
    const point = { x, y, speed, wait, cornerDistance };
    const repeated = points.length > 0 && distance(points.at(-1), point) <= SAME_POINT;
    points.push(repeated ? asOne(points.pop(), point) : point);
  }
  if (loop && points.length > 1 && distance(points[0], points.at(-1)) <= SAME_POINT) {
    points[0] = asOne(points[0], points.pop());
  }
  return points;
}

// The legs from a start through the points. Up to its second point, a loop's first lap is unlike the rest.
function straights(start, facing, points, loop) {
  const laps = loop && points.length > 1;
  const ends = laps ? [...points, points[0], points[1]] : points;
  const legs = ends.map((end, i) => {
    const from = ends[i - 1] ?? start;
    const leg = new Leg(end, distance(from, end), bearing(from, end));
    leg.repeats = laps && i >= 2;
    return leg;
  });
  if (legs[0]?.length <= SAME_POINT) legs[0] = new Leg(ends[0], 0, legs[1]?.heading ?? facing);
  return legs;
}

// Gives each corner its speed limit, its turn on the spot or its bend.
function joined(straights, tuning) {
  const legs = [];
  let reach = 0;
  for (const [i, leg] of straights.entries()) {
    legs.push(leg);
    leg.topSpeed = tuning.topSpeed;
    leg.length -= reach;
    const next = straights[i + 1] ?? straights.find((each) => each.repeats);
    if (!next) break;
    const corner = leg.end;
    const turn = Math.abs(shortWay(leg.heading, next.heading));
    const limit = Math.min(corner.speed, tuning.topSpeed);
    leg.nextHeading = next.heading;
    leg.turnTime = cornerSpeed(turn, tuning) > 0 ? 0 : turn / tuning.turnRate;
    leg.endSpeed = leg.wait > 0 ? 0 : Math.min(cornerSpeed(turn, tuning), limit);
    const room = Math.min(leg.roomToBend, next.roomToBend);
    reach = leg.endSpeed > 0 ? Math.min(corner.cornerDistance, room) : 0;
    if (reach > 0) {
      const bend = new Leg(ahead(corner, next.heading, reach), 2 * reach, leg.heading, next.heading);
      const held = Math.sqrt((tuning.grip * reach) / Math.sin((turn * DEGREE) / 2));
      leg.endSpeed = bend.endSpeed = bend.topSpeed = Math.min(held, limit);
      leg.end = ahead(corner, leg.heading, -reach);
      leg.length = Math.max(leg.length - reach, 0);
      bend.isBend = true;
      bend.repeats = leg.repeats;
      legs.push(bend);
    }
  }
  brakeAhead(legs, tuning.brake);
  return legs;
}

// Lowers each limit to a speed from which he can brake to the next. A second pass crosses a loop's seam.
function brakeAhead(legs, brake) {
  const lapStart = legs.find((leg) => leg.repeats);
  for (let pass = 0; pass < 2; pass++) {
    for (let i = legs.length - 1; i >= 0; i--) {
      const next = legs[i + 1] ?? lapStart;
      if (next) legs[i].endSpeed = Math.min(legs[i].endSpeed, reachable(next.endSpeed, brake, next.length));
    }
  }
}

function cornerSpeed(turn, { topSpeed, fullSpeedAngle, stopAngle }) {
  if (turn >= stopAngle - ROUNDING) return 0;
  return topSpeed * Math.min((stopAngle - turn) / (stopAngle - fullSpeedAngle), 1);
}

// The distance in which an even rate links two speeds, and the speed that it reaches over a distance.
const ramp = (slow, fast, rate) => (fast ** 2 - slow ** 2) / (2 * rate);
const reachable = (speed, rate, length) => Math.sqrt(speed ** 2 + 2 * rate * length);

const ORIGIN = { x: 0, y: 0 };
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const distance = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);
const bearing = (a, b) => Math.atan2(b.y - a.y, b.x - a.x) / DEGREE;

function ahead({ x, y }, heading, length) {
  return { x: x + Math.cos(heading * DEGREE) * length, y: y + Math.sin(heading * DEGREE) * length };
}

function shortWay(from, to) {
  const turn = (to - from) % 360;
  return Math.abs(turn) > 180 ? turn - Math.sign(turn) * 360 : turn;
}
