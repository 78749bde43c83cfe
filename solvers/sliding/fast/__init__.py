"""The compiled sliding solver."""
