"""From folders to a catalog: discover, select, import, merge and validate."""
