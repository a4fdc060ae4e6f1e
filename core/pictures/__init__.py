"""What every picture is drawn with. Pillow only: no models and no database."""
