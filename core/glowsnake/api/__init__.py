"""The public classes, which wrap the loader, the engine and saves."""
