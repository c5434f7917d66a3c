"""From a picture's bytes to a place in a texture."""
