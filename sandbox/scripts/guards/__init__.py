"""One guard written three ways, to be read side by side. All three move identically.

A slide shows what each does about a noise. It leaves out the loop that listens for one, in all three.
"""
