"""What mods declare, as pydantic models."""
