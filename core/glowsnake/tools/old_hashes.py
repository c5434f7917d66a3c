"""What the migration of old scores needs to know about a mod."""

from glowsnake.api.catalog import Catalog
from glowsnake.saves.mod_migrations import old_hash


def old_hash_of(catalog: Catalog, mod_id: str) -> str:
    """The hash of an added mod's files, as it went into the rankings of old scores."""
    return old_hash(catalog._build.installed.mods[mod_id])
