"""What is stored and chosen about a member on public pages. `public_names.py` beside it has the policy."""
