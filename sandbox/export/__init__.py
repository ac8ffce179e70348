"""Traces, drift reports and recordings. None of them needs a display."""
