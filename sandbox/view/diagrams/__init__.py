"""Live diagrams that prove a lesson's claims. Each is a `Graph` of plain data, made anew from the running scene."""
