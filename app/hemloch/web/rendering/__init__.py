"""HTML that is drawn region by region, so that a page is sent only what changed."""
