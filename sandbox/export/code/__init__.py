"""What is on the stage, as code for an engine. The motion is in assets/ports; only the tunings are generated."""
