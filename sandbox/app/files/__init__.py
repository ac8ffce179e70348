"""Opening, saving, reloading, recording and copying."""
