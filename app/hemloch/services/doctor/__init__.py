"""`hemloch doctor`, and the same checks on the admin's overview. They change nothing."""
