"""Making a portrait of an uploaded picture. Only its pixels are kept, so a photograph's place and date are not."""

from io import BytesIO

from fatelog.engine.api import Malformed, TooLarge

MEDIA_TYPE = "image/webp"
FILE_BYTES = 16 * 2**20
PIXELS = 52_000_000
SIDE = 384
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def portrait_of(file: bytes) -> bytes:
    """A square of at most `SIDE` pixels. The file's content says what it is, whatever it is called."""
    from PIL import Image, ImageOps  # Only an upload pays for this import.

    too_large = TooLarge("too_large", f"The limit is {PIXELS // 10**6} million pixels in a picture.")
    try:
        with Image.open(BytesIO(file), formats=_FORMATS) as opened:
            if opened.width * opened.height > PIXELS:
                raise too_large
            opened.draft("RGB", (SIDE, SIDE))  # A JPEG is then decoded at a fraction of its size.
            picture = ImageOps.exif_transpose(opened)
            if picture.mode.startswith("I"):  # Converting 16-bit greys would clip them, and not scale them.
                picture = picture.point(lambda grey: grey / 256)
            picture = picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise Malformed("not_a_picture", "That file is not a whole PNG, JPEG, WebP or GIF picture.") from None
    side, saved = min(SIDE, *picture.size), BytesIO()
    # A face is usually nearer the top than the middle.
    square = ImageOps.fit(picture, (side, side), centering=(0.5, 0.2))
    square.info.clear()
    square.save(saved, "WEBP", quality=82)
    return saved.getvalue()
