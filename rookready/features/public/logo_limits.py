"""How large a logo may be. A form states this without loading Pillow."""

MAX_LOGO_MEGABYTES = 15
MAX_LOGO_MEGAPIXELS = 25
