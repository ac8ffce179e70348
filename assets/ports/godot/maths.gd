const FACING_RATE = -log(0.02) / 0.35  # he faces 98% of a new way after 0.35 s  #: walker | player
