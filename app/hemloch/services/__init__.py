"""Use cases, a folder for each subject."""
