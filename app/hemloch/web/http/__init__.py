"""What every route shares: the server, the guard, dependencies, rendering and streams."""
