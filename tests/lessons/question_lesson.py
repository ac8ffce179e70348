"""A lesson that names no plots. Its last step, the answer, is left open so that a test can add keys to it."""

LESSON = """
walker.hero.route = [[0, 0], [8, 0]]
lane = [{}, { set = { "walker.hero.brake" = 2 } }]

[[step]]
caption = "Two walkers."
until = 0

[[step]]
caption = "Who stops first?"
until = 0

[[step]]
caption = "He does."
until = 1
"""
NAIVE = '"walker.hero.model" = "naive"'
