"""Every setting of a model, declared once. Scene files, sliders, the manual and the library all read these."""
