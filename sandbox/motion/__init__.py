"""Pure maths: runs, routes, doors, springs and gait. Nothing here knows about frames."""
