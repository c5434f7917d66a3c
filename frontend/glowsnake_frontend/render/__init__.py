"""Draws a scene with OpenGL 3.3. Import these modules only after a window has been created."""
