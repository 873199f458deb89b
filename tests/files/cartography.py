"""Map files of our own making."""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image

RED, BLUE = (200, 0, 0), (0, 0, 200)


def picture(width=200, height=120, format="PNG", **options):
    """Red in the west, and blue in the east."""
    image = Image.new("RGB", (width, height), RED)
    image.paste(BLUE, (width // 2, 0, width, height))
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def line(*points):
    return [{"x": x + 2, "y": y + 12} for x, y in points]


def two_rooms(**changes):
    """10 by 6, cropped from a larger map, and parted just off the grid by a wall with a door and a window."""
    held = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 2, "y": 12}, "map_size": {"x": 10, "y": 6}, "pixels_per_grid": 20},
        "line_of_sight": [line((5.1, -9), (5.1, 2), (5.1, 2)), line((5.1, 3), (5.1, 5)), line((40, 1), (41, 9))],
        "objects_line_of_sight": [line((8.25, 4.25), (9.75, 4.25))],
        "portals": [
            {"position": {"x": 0, "y": 0}, "bounds": line((5.1, 2), (5.1, 3)), "closed": True},
            {"bounds": line((5.1, 5), (5.1, 6)), "closed": False},
        ],
        "lights": [{"range": 5}],
        "image": b64encode(picture()).decode(),
    }
    return json.dumps(held | changes).encode()


def colours(response, *shares):
    """Along the middle row, to the nearest hundred. None where it is blank."""
    assert response.status_code == 200
    image = Image.open(BytesIO(response.content)).convert("RGBA")
    pixels = [image.getpixel((int(image.width * share), image.height // 2)) for share in shares]
    return [
        None if pixel[3] == 0 and pixel[2] < 50 else tuple(round(part, -2) for part in pixel[:3]) for pixel in pixels
    ]
