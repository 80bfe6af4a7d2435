"""The commands under `knobel maze`."""
