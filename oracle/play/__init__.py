"""The Guide that games talk to, with saving, resume, undo and slash commands."""
