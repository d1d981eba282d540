"""The application for a WSGI server, as in `gunicorn wsgi:app`."""

from rookready.app import create_app

app = create_app()
