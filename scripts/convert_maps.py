"""Turn TopoJSON atlases into the small outline files in images/assets/maps.

    npm install us-atlas@3.0.1 world-atlas@2.0.2
    python scripts/convert_maps.py node_modules/us-atlas node_modules/world-atlas

A file maps each layer's name to a list of lines, and a line is a flat list: longitude, latitude, ...
"""

import json
import math
import sys
from collections import Counter
from itertools import accumulate
from pathlib import Path
from typing import Any

MAPS = Path(__file__).parent.parent / "images" / "assets" / "maps"
OUTSIDE_THE_48 = {"02", "15", "60", "66", "69", "72", "78"}
NEIGHBOURS = {"Canada", "Mexico", "Cuba", "Bahamas"}

Line = list[tuple[float, float]]


def simplify(line: Line, tolerance: float) -> Line:
    """Ramer-Douglas-Peucker."""
    if len(line) < 3:
        return line
    (x0, y0), (x1, y1) = line[0], line[-1]
    length = math.dist(line[0], line[-1])

    def offset(i: int) -> float:
        x, y = line[i]
        return (
            abs((x1 - x0) * (y0 - y) - (x0 - x) * (y1 - y0)) / length
            if length
            else math.hypot(x - x0, y - y0)
        )

    far = max(range(1, len(line) - 1), key=offset)
    if offset(far) <= tolerance:
        # A border along a parallel is straight in degrees, but needs points to curve once projected.
        pieces = 1 if length > 180 else max(math.ceil(length), 1)
        return [(x0 + (x1 - x0) * i / pieces, y0 + (y1 - y0) * i / pieces) for i in range(pieces + 1)]
    return simplify(line[: far + 1], tolerance)[:-1] + simplify(line[far:], tolerance)


class Atlas:
    def __init__(self, path: Path, tolerance: float) -> None:
        topology = json.loads(path.read_text(encoding="utf-8"))
        (sx, sy), (tx, ty) = topology["transform"]["scale"], topology["transform"]["translate"]
        self.objects = topology["objects"]
        self.arcs = []
        for arc in topology["arcs"]:
            steps = accumulate(arc, lambda at, step: (at[0] + step[0], at[1] + step[1]))
            self.arcs.append(simplify([(x * sx + tx, y * sy + ty) for x, y in steps], tolerance))

    def shapes(self, name: str) -> list[dict[str, Any]]:
        return self.objects[name]["geometries"]

    def outlines(self, shapes: list[dict[str, Any]], least: float) -> list[Line]:
        """Outer rings, without islands under `least` degrees across."""
        rings = [
            [point for i in polygon[0] for point in (self.arcs[i] if i >= 0 else self.arcs[~i][::-1])[1:]]
            for shape in shapes
            for polygon in polygons(shape)
        ]
        return [ring for ring in rings if len(ring) > 2 and max(math.dist(ring[0], p) for p in ring) > least]

    def shared_borders(self, shapes: list[dict[str, Any]]) -> list[Line]:
        uses = Counter(max(i, ~i) for shape in shapes for polygon in polygons(shape) for i in polygon[0])
        return [self.arcs[i] for i, count in uses.items() if count > 1]


def polygons(shape: dict[str, Any]) -> list[list[list[int]]]:
    return shape["arcs"] if shape["type"] == "MultiPolygon" else [shape["arcs"]]


def unwrap(ring: Line) -> Line:
    """Carry a ring that crosses the date line on past 180°, so that it has no jump."""
    crosses = max(x for x, _ in ring) - min(x for x, _ in ring) > 300
    return [(x + 360 if x < -100 else x, y) for x, y in ring] if crosses else ring


def write(name: str, **layers: list[Line]) -> None:
    flat = {
        key: [[round(v, 2) for point in line for v in point] for line in lines]
        for key, lines in layers.items()
    }
    (MAPS / name).write_text(json.dumps(flat, separators=(",", ":")) + "\n", encoding="utf-8")


def main(us_atlas: Path, world_atlas: Path) -> None:
    us = Atlas(us_atlas / "states-10m.json", 0.03)
    states = [state for state in us.shapes("states") if state["id"] not in OUTSIDE_THE_48]
    near = Atlas(world_atlas / "countries-50m.json", 0.05)
    neighbours = [c for c in near.shapes("countries") if c["properties"]["name"] in NEIGHBOURS]
    write(
        "us.json",
        land=us.outlines(states, 0.3),
        borders=us.shared_borders(states),
        neighbours=[ring for ring in near.outlines(neighbours, 0.6) if min(y for _, y in ring) < 55],
    )
    world = Atlas(world_atlas / "land-50m.json", 0.16)
    land = [
        unwrap(ring) for ring in world.outlines(world.shapes("land"), 1.2) if max(y for _, y in ring) > -60
    ]
    countries = Atlas(world_atlas / "countries-110m.json", 0.2)
    write("world.json", land=land, borders=countries.shared_borders(countries.shapes("countries")))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
