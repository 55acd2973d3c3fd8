"""Use cases. The only caller of storage."""
