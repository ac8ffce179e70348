"""Every way to move, a small file for each family. They are written as a user's are."""
