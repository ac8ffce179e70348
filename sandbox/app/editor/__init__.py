"""Edit mode: its tools and its panel."""
