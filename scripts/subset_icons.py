"""Cut the icons that the boards use out of Phosphor Fill, into images/assets/fonts.

    npm install @phosphor-icons/web@2.1.2 && pip install fonttools
    python scripts/subset_icons.py node_modules/@phosphor-icons/web/src/fill

To add an icon, pick its name at phosphoricons.com, add it to ICONS and run this again.
"""

import json
import re
import sys
from pathlib import Path

from fontTools import subset

FONTS = Path(__file__).parent.parent / "images" / "assets" / "fonts"
ICONS = """
    air-traffic-control airplane airplane-in-flight airplane-landing airplane-takeoff airplane-tilt
    arrow-fat-down arrow-fat-left arrow-fat-right arrow-fat-up arrows-clockwise arrows-left-right bank
    barcode buildings cactus calendar-check cards caret-down caret-left caret-right caret-up chart-line-up
    check-circle clipboard-text clock cloud cloud-lightning coffee coins compass crown diamond dice-five
    door-open factory fire flag flag-checkered gas-pump gavel globe-hemisphere-west hand-coins handshake
    hourglass house key lightning lock-simple map-pin medal megaphone money mountains pause-circle
    plus-circle police-car prohibit question receipt seal-percent shield-star shopping-cart siren snowflake
    stack star sun tag ticket trash tree-evergreen tree-palm trophy warehouse warning waves wind wrench
    x-circle
"""


def main(source: Path) -> None:
    css = (source / "style.css").read_text(encoding="utf-8")
    known = dict(re.findall(r'\.ph-([\w-]+):before \{\s+content: "\\(\w+)"', css))
    codes = {name: int(known[name], 16) for name in ICONS.split()}
    subset.main(
        [
            str(source / "Phosphor-Fill.ttf"),
            f"--unicodes={','.join(f'{code:x}' for code in codes.values())}",
            "--layout-features=",
            f"--output-file={FONTS / 'icons.ttf'}",
        ]
    )
    (FONTS / "icons.json").write_text(json.dumps(codes, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
