"""Works out why an answer failed, from its motion alone. Where that doesn't show a cause, none is named.

The case that fails first is no guide, since a small error passes the coarse cases and shows in a later one.
"""
