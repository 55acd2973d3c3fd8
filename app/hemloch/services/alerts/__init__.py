"""Alerts by Web Push and by webhook, for people whose page is closed."""
