## Runs your own code at a fixed rate, so that it moves the same at any frame rate. Read position.
class FixedStep:
	var position: Vector2
	var _tuning: Dictionary
	var _ticks := 0.0
	var _last: Dictionary

	func _init(tuning: Dictionary, start: Vector2) -> void:
		_tuning = tuning
		position = start
		_last = {before = start, now = start, input = start}

	## `at` is where the last tick left it. `input` is the target's position, or the stick.
	func tick(at: Vector2, input: Vector2, delta: float) -> Vector2:
		# YOUR CODE GOES HERE. For example: at += (input - at) * 0.1
		return at

	func step(input: Vector2, delta: float) -> void:
		if delta > 0 and delta < INF:
			var frame: float = (delta if delta < 1 else 1.0) * _tuning.tick  # a long pause is dropped
			_ticks += frame
			while _ticks > 1 - 1e-9:
				_ticks -= 1
				var ago: float = _ticks / frame if _tuning.follows else 0.0  # a target is seen as it was at the tick
				_last.before = _last.now
				_last.now = tick(_last.now, input + (_last.input - input) * ago, 1.0 / _tuning.tick)
			position = _last.before + (_last.now - _last.before) * (_ticks if _tuning.interpolate else 1.0)
			_last.input = input
