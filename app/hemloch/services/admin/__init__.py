"""What an admin can find out and do. Callers check that it is the admin who asks."""
