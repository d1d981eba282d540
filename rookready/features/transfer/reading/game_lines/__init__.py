"""Games on plain lines of text, as a notebook, an email or a chat has them."""
