"""The click commands, one file a family, each imported only when called."""
