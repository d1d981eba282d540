"""Rook Ready: a self-hosted web app for chess clubs."""
