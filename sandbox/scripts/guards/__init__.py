"""One guard written three ways, to be read side by side. All three move identically."""
