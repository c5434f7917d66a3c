"""Whether a mod's code may run."""
