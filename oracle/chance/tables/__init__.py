"""Random tables: reading them from files, checking them and rolling on them."""
