// Carries out orders.jsonl, and prints a line at each look.
import { readFileSync } from "node:fs";
import { Follower, Player, Walker, tunings as metres } from "./motion.mjs";
import { tunings as pixels } from "./pixels.mjs";

let hero, followers;
const tables = { metres, pixels };
const seen = [];
const orders = {
  walker: (table, name) => ([hero, followers] = [new Walker(tables[table][name]), []]),
  player: (table, name) => ([hero, followers] = [new Player(tables[table][name]), []]),
  follower: (table, name) => followers.push(new Follower(tables[table][name], hero.x, hero.y)),
  walk: (dt) => hero.step(dt),
  steer: (x, y, dt) => hero.step(x, y, dt),
  follow: (dt) => followers.forEach((each) => each.step(hero.x, hero.y, dt)),
  stop: (distance) => hero.stopAhead(distance),
  lift: () => hero.liftStop(),
  route(loop, ...xys) {
    hero.setRoute(xys.flatMap((x, i) => (i % 2 ? [] : { x, y: xys[i + 1] })), loop === 1);
  },
  teleport(x, y) {
    hero.teleport(x, y);
    followers.forEach((each) => each.targetTeleported(x, y));
  },
  look() {
    const others = followers.flatMap(({ x, y }) => [x, y]);
    seen.push(["=", hero.x, hero.y, hero.speed, hero.heading, hero.arrived ? 1 : 0, ...others].join(" "));
  },
};
for (const line of readFileSync("orders.jsonl", "utf8").split("\n")) {
  const [order, ...words] = JSON.parse(line);
  orders[order](...words);
}
console.log(seen.join("\n"));
