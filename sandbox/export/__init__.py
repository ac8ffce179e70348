"""Writers of traces, recordings, web pages and code. None of them needs a display."""
