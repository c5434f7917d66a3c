"""Importing mods' Python, and collecting what it registers."""
