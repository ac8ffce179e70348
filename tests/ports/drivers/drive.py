"""Carries out orders.jsonl, and prints a line at each look."""

import json
from pathlib import Path

import motion
import pixels

tables = {"metres": motion.tunings, "pixels": pixels.tunings}
for line in Path("orders.jsonl").read_text().splitlines():
    match json.loads(line):
        case "walker", table, name:
            hero, followers = motion.Walker(tables[table][name]), []
        case "player", table, name:
            hero, followers = motion.Player(tables[table][name]), []
        case "follower", table, name:
            followers.append(motion.Follower(tables[table][name], hero.x, hero.y))
        case "walk" | "steer", *words:
            hero.step(*words)
        case "follow", dt:
            for follower in followers:
                follower.step(hero.x, hero.y, dt)
        case "stop", distance:
            hero.stop_ahead(distance)
        case ["lift"]:
            hero.lift_stop()
        case "route", loop, *xys:
            hero.set_route(zip(xys[::2], xys[1::2], strict=True), loop == 1)
        case "teleport", x, y:
            hero.teleport(x, y)
            for follower in followers:
                follower.target_teleported(x, y)
        case ["look"]:
            others = (n for follower in followers for n in follower.position)
            print("=", *hero.position, hero.speed, hero.heading, int(getattr(hero, "arrived", 0)), *others)
