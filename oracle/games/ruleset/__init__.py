"""Games written as TOML: their format, their checker and their runner."""
