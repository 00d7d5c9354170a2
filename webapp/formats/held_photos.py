"""The photos of the board and of miniatures, as a scenario file holds them: by id, in Base64."""

import base64
from collections.abc import Mapping

from webapp.engine.model.errors import Fault
from webapp.formats.photos import smaller_photo

PHOTOS_KEY = "photos"
_SMALLEST = 2000
"""In bytes. Making one smaller than this would gain little, and spoil it."""


def write_photos(photos: Mapping[str, bytes], room: int) -> dict[str, str]:
    """The largest are scaled down until all fit, so that the file is within the limit and opens again."""
    fitted = dict(photos)
    while sum(len(data) * 4 // 3 + 50 for data in fitted.values()) > room and fitted:
        largest = max(fitted, key=lambda photo_id: len(fitted[photo_id]))
        if len(fitted[largest]) < _SMALLEST:
            break
        fitted[largest] = smaller_photo(fitted[largest])
    return {photo_id: base64.b64encode(data).decode() for photo_id, data in fitted.items()}


def read_photos(table: object, faults: list[Fault]) -> dict[str, bytes]:
    """They are not looked into until a table takes them."""
    if not isinstance(table, dict):
        faults.append(Fault((PHOTOS_KEY,), "should be a table of photos by their ids"))
        return {}
    photos = {}
    for photo_id, text in table.items():
        try:
            photos[photo_id] = base64.b64decode(text)
        except (TypeError, ValueError):
            faults.append(Fault((PHOTOS_KEY, photo_id), "is damaged; delete it to do without the photo"))
    return photos
