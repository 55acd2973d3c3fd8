"""Pure functions from the model and a viewer to what a template or the API shows."""
