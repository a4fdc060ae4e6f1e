"""Views in, PNG bytes out. Pillow only: no models and no database."""
