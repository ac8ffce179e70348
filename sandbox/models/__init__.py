"""Every way to move, with a small file for each family. The per-frame models are written as a user's are."""
