"""Pages, the JSON API, the admin area and streams."""
