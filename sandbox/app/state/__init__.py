"""What the window holds, in small parts. None of them draws."""
