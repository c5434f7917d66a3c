"""OpenGL objects, shaders and the glow."""
