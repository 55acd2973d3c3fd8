"""Alerts by Web Push, for people whose page is closed."""
