## Trails a target on a spring, the same at any frame rate. Read position.
class Follower:
	var position: Vector2
	var _aim: Vector2
	var _offset := Vector2.ZERO  #: offset
	var _rate: float

	func _init(tuning: Dictionary, target: Vector2) -> void:
		_rate = -log(1 - tuning.threshold) / tuning.time
		if tuning.has("offset"):  #: offset
			_offset = Vector2(tuning.offset.x, tuning.offset.y)
		target_teleported(target)
		position = _aim  #: !start
		position = Vector2(tuning.start.x, tuning.start.y) if tuning.has("start") else _aim  #: start

	## Call this after the target has moved.
	func step(target: Vector2, delta: float, _target_velocity := Vector2.INF) -> void:
		if delta > 0 and delta < INF:
			target += _offset  #: offset
			var k := 1 - exp(-_rate * delta)  # the share to lerp by
			position += (_aim - position) * k + (target - _aim) * (1 - k / (_rate * delta))
			_aim = target

	## Call this after a teleport, so that the jump isn't read as velocity.
	func target_teleported(target: Vector2) -> void:
		_aim = target  #: !offset
		_aim = target + _offset  #: offset
