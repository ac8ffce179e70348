"""Readers of other tools' files: maps, tables of points, logs and frame-time captures."""
