"""What whoever hosts a server does with its database."""
