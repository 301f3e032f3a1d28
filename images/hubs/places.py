"""Each card's city and position. The coordinates are from airportsdata: see places.LICENSE."""

import csv
from importlib.resources import files

from games.hubs.cards import Code
from games.language import Translated
from games.model import Frozen


class Place(Frozen):
    code: Code
    city: Translated
    latitude: float
    longitude: float


_ROWS = csv.DictReader(files(__package__).joinpath("places.csv").read_text(encoding="utf-8").splitlines())
PLACES = {row["code"]: Place.model_validate(row) for row in _ROWS}
