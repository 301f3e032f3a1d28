"""Everything that awaits the database. It knows neither Discord nor any one game; `app.py` wires it."""
