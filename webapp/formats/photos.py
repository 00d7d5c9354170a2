"""Turns an uploaded photo or scan into a new picture that holds nothing but its pixels."""

import base64
import io
import warnings
from dataclasses import dataclass

from PIL import Image, ImageOps, UnidentifiedImageError

from webapp.engine.model.errors import Refusal

LARGEST_PHOTO = 15_000_000
LONGEST_EDGE = 2400

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
_ADVICE = "Use a JPEG, PNG, WebP, GIF, BMP or TIFF."
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_TOKEN_EDGE = 256
_MOST_SCANS = 100
_LONGEST_DECODED = 30_000
"""Each row costs memory of its own, so a thin picture can be a bomb too."""


@dataclass(frozen=True)
class Photo:
    data: bytes
    media_type: str
    width: int
    height: int


def photo_url(media_type: str, data: bytes) -> str:
    """For a file that holds the photo."""
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def clean_photo(data: bytes) -> Photo:
    return encoded(_read(data))


def token_photo(data: bytes) -> Photo:
    """A square from its middle, and a little above, where a miniature's head is."""
    square = ImageOps.fit(_read(data), (_TOKEN_EDGE, _TOKEN_EDGE), centering=(0.5, 0.35)).convert("RGBA")
    return encoded(Image.alpha_composite(Image.new("RGBA", square.size, "white"), square))


def _read(data: bytes) -> Image.Image:
    if len(data) > LARGEST_PHOTO:
        raise Refusal(f"The picture is larger than the limit of {LARGEST_PHOTO // 1_000_000} MB.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return _decode(data)
    except Refusal:
        raise
    except UnidentifiedImageError:
        raise Refusal(_why_unknown(data)) from None
    except Image.DecompressionBombError:
        raise Refusal("The picture has far too many pixels. Save a smaller copy.") from None
    except Exception:  # Pillow's decoders raise all sorts on damaged files.
        raise Refusal("The picture is damaged or cut short. Save it again, as a JPEG or PNG.") from None


def smaller_photo(data: bytes) -> bytes:
    """Of one that was cleaned."""
    return encoded(ImageOps.scale(_decode(data), 0.8)).data


def _why_unknown(data: bytes) -> str:
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        return (
            "This is a HEIC photo, which Hexplain cannot read. Export it as a JPEG, or take a screenshot of "
            "it. An iPhone takes JPEGs with Settings, Camera, Formats, Most Compatible."
        )
    return f"This is not a picture that Hexplain can read. {_ADVICE}"


def _decode(data: bytes) -> Image.Image:
    picture: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
    _check_size(picture, data)
    scale = min(1, LONGEST_EDGE / max(picture.size))
    picture.draft(None, (max(1, int(picture.width * scale)), max(1, int(picture.height * scale))))
    picture.load()
    picture = _in_plain_colours(picture)
    picture.thumbnail((LONGEST_EDGE, LONGEST_EDGE))
    ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _check_size(picture: Image.Image, data: bytes) -> None:
    most = _most_megapixels(picture)
    if picture.width * picture.height > most * 1_000_000 or max(picture.size) > _LONGEST_DECODED:
        raise Refusal(
            f"The picture is {picture.width}×{picture.height} pixels. The limit for its kind is {most} "
            f"megapixels, and {_LONGEST_DECODED:,} pixels a side. Save a smaller copy."
        )
    if picture.info.get("progressive") and data.count(b"\xff\xda") > _MOST_SCANS:
        raise Refusal("The picture is drawn in too many passes. Save it again, as a JPEG or PNG.")


def _most_megapixels(picture: Image.Image) -> int:
    """What decodes within 300 MB. A plain JPEG is scaled as it is read; a WebP is held four times."""
    if picture.format in ("JPEG", "MPO") and not picture.info.get("progressive"):
        return 52
    return 13 if picture.format == "WEBP" else 20


def _in_plain_colours(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I;16"):
        return picture.convert("I").point(lambda level: level / 256).convert("L")
    mode = "RGBA" if picture.has_transparency_data else "L" if picture.mode in ("1", "L") else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


def encoded(picture: Image.Image) -> Photo:
    bare = Image.frombytes(picture.mode, picture.size, picture.tobytes())
    written = io.BytesIO()
    if bare.mode == "RGBA" and bare.getchannel("A").getextrema() != (255, 255):
        bare.save(written, "WEBP", quality=88, method=0)
        return Photo(written.getvalue(), "image/webp", *bare.size)
    bare.convert("RGB").save(written, "JPEG", quality=88)
    return Photo(written.getvalue(), "image/jpeg", *bare.size)
