# Carries out orders.jsonl, and prints a line at each look. This one is for Godot 3 only.
extends SceneTree

const Motion = preload("res://motion.gd")
const TABLES = {"metres": Motion.TUNINGS, "pixels": preload("res://pixels.gd").TUNINGS}
var hero
var followers = []
var seen = PoolStringArray()


func _init():
	var file = File.new()
	file.open("res://orders.jsonl", File.READ)
	while not file.eof_reached():
		carry_out(parse_json(file.get_line()))
	print(seen.join("\n"))
	quit()


func carry_out(words):
	match words[0]:
		"walker", "player":
			var kind = Motion.Walker if words[0] == "walker" else Motion.PlayerMotion
			hero = kind.new(TABLES[words[1]][words[2]])
			followers = []
		"follower":
			followers.append(Motion.Follower.new(TABLES[words[1]][words[2]], hero.position))
		"walk":
			hero.step(words[1])
		"steer":
			hero.step(Vector2(words[1], words[2]), words[3])
		"follow":
			for follower in followers:
				follower.step(hero.position, words[1])
		"stop":
			hero.stop_ahead(words[1])
		"lift":
			hero.lift_stop()
		"route":
			var route = PoolVector2Array()
			for i in range(2, words.size(), 2):
				route.append(Vector2(words[i], words[i + 1]))
			hero.set_route(route, words[1] == 1)
		"teleport":
			hero.teleport(Vector2(words[1], words[2]))
			for follower in followers:
				follower.target_teleported(hero.position)
		"look":
			var arrived = hero is Motion.Walker and hero.has_arrived()
			var line = "= %.12f %.12f %.12f" % [hero.point.x, hero.point.y, hero.speed]
			line += " %.12f %d" % [hero.heading * 180 / PI, int(arrived)]
			for follower in followers:
				line += " %.9f %.9f" % [follower.position.x, follower.position.y]
			seen.append(line)
