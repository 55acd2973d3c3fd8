"""What a running process keeps for the use cases. Workers import this package, so it is bare."""
