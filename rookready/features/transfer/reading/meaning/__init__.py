"""Holding what any reader found against what chess allows."""
