"""Files, tables, caches and long jobs."""
