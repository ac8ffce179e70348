"""The plots of speed, distance, drift and other quantities against time."""
