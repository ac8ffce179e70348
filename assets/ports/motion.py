# A walker, a player and a follower from Motion Sandbox (MIT licence), for any Python game.
# They need its package: `pip install .` in its folder. x runs right and y down. Saved as motion.py:
#
#     from motion import Follower, Walker, tunings
#
#     hero = Walker(tunings["hero"])
#     dragon = Follower(tunings["dragon"], hero.x, hero.y)
#
#     def update(dt):  # in pygame, dt = clock.tick() / 1000
#         hero.step(dt)
#         dragon.step(hero.x, hero.y, dt)
#         draw("hero", hero.position, hero.heading)
#         draw("dragon", dragon.position)

from sandbox import Follower, Player, Walker  # noqa: F401
