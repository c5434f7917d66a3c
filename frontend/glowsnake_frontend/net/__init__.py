"""Network play: the host runs the only game, and guests get its scenes. No window is needed."""

PORT = 7625
"""The default port."""
