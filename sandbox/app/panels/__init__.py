"""The window's toolbar, playbar, messages and side panel."""
