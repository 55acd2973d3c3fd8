"""A card set on paper: what each card says, and how large it can be set."""
