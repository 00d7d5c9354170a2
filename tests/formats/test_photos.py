import io

import pytest
from PIL import ExifTags, Image

from tests.formats.damage import outcomes
from webapp.engine.model.errors import Refusal
from webapp.formats.photos import clean_photo

FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF"]


def saved(kind, mode="RGB", size=(40, 20), **options):
    """White on the left, and black on the right."""
    picture, file = Image.new(mode, size), io.BytesIO()
    picture.paste("white", (0, 0, size[0] // 2, size[1]))
    picture.save(file, kind, **options)
    return file.getvalue()


def opened(photo):
    return Image.open(io.BytesIO(photo.data))


@pytest.mark.parametrize("kind", FORMATS)
def test_a_picture_is_encoded_afresh(kind):
    photo = clean_photo(saved(kind) + b"<script>")
    assert (photo.media_type, photo.width, photo.height) == ("image/jpeg", 40, 20)
    assert (opened(photo).format, opened(photo).size) == ("JPEG", (40, 20))
    assert b"<script>" not in photo.data


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(kind):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "secret"})
    photo = clean_photo(saved(kind, exif=exif, comment="secret"))
    picture = opened(photo).convert("L")
    assert picture.size == (20, 40)
    assert picture.getpixel((10, 5)) > 200 > 50 > picture.getpixel((10, 35))
    assert b"secret" not in photo.data


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_picture_is_scaled_down(kind):
    photo = clean_photo(saved(kind, size=(6000, 300)))
    assert (photo.width, photo.height) == opened(photo).size == (2400, 120)


def test_transparency_is_kept():
    photo = clean_photo(saved("PNG", "RGBA"))
    assert (photo.media_type, opened(photo).getpixel((35, 10))[3]) == ("image/webp", 0)


def test_a_16_bit_scan_keeps_its_greys():
    file = io.BytesIO()
    Image.new("I;16", (8, 8), 128 * 256).save(file, "PNG")
    assert opened(clean_photo(file.getvalue())).getpixel((0, 0)) == (128, 128, 128)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0", "Export it as a JPEG"),
        (b"<svg/>", "not a picture"),
        (saved("PPM"), "not a picture"),
        (saved("PNG")[:-40], "damaged or cut short"),
        (saved("PNG", "1", (5000, 5000)), "5000×5000 pixels"),
        (bytes(15_000_001), "15 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_picture_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        clean_photo(data)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_damaged_picture_is_cleaned_or_gets_a_clear_error(kind):
    assert outcomes(clean_photo, saved(kind), Refusal, 100) == {"read", "refused"}
