"""Draws a scene with OpenGL 3.3. Import these modules only once `display` has made a window."""
