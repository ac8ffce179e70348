"""Runs a user's script: it loads the file, provides `me`, and stops code that never yields."""
