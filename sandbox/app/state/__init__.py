"""The window's state, in small parts that do no drawing."""
