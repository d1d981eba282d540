"""The application for a WSGI server, as in `gunicorn wsgi:app`."""

import logging

from rookready.app import create_app

logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
logging.getLogger("rookready").setLevel(logging.INFO)
app = create_app()
