"""The bars and the side panel."""
