"""The two players that face a person: the interactive prompt, and plain lines."""
