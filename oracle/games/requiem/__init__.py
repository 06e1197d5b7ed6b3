"""A Requiem for Faerie, solo."""
