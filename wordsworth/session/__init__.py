"""A person against the computer: the session, its saves, what is typed and what is shown."""
