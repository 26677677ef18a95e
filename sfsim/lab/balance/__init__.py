"""The standard study of an edition: which runs it takes, playing them, and what each is for."""
