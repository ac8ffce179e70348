"""The scene file: its model, and reading and writing it. A scene is data; opening one runs no code."""
