"""Names that the core has gained since 1.0.0. A mod written before may use them for itself."""

HOOKS = frozenset({"end_reason"})
"""A mod's own hook, or its plain function, may have such a name."""
