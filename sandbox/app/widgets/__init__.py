"""Buttons, sliders, menus and boxes. They know nothing of scenes."""
