"""Clubs, their settings, which plugins are on, and the audit log."""
