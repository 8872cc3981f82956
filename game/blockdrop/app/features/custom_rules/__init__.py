"""Custom_rules."""
