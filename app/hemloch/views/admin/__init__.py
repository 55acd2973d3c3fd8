"""What the admin is shown, on a page or in a terminal."""
