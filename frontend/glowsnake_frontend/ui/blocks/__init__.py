"""The blocks of mods' pages and results, as rows of a form."""
