"""Signing in, passwords and second factors."""
