"""The club's public site: what anyone may see without signing in."""
