import random
import zlib
from io import BytesIO

import pytest
from PIL import Image

from core.pictures.canvas import TOO_MANY_BYTES, Canvas
from core.pictures.palette import GOLD, NIGHT, RED, indexed


def speckled(size, colours):
    rng = random.Random(0)
    image = Image.frombytes("P", size, bytes(rng.choices(range(colours), k=size[0] * size[1])))
    image.putpalette(rng.randbytes(3 * colours))
    return image


@pytest.mark.parametrize(("size", "colours"), [((1, 1), 1), ((33, 7), 200), ((64, 64), 256)])
def test_a_file_opens_as_the_very_image(size, colours):
    image = speckled(size, colours)
    file = Canvas(image).png()
    Image.open(BytesIO(file)).verify()
    opened = Image.open(BytesIO(file))
    assert (opened.size, opened.convert("RGB").tobytes()) == (size, image.convert("RGB").tobytes())


def test_bands_of_rows_are_stacked_in_the_order_given():
    image = speckled((5, 200), 200)
    opened = Image.open(BytesIO(Canvas(image).png(range(130, 200), range(3, 120))))
    assert opened.tobytes() == image.tobytes()[5 * 130 :] + image.tobytes()[5 * 3 : 5 * 120]


def test_a_picture_that_would_be_too_big_is_packed_more_tightly():
    image = speckled((800, 800), 2)
    file = Canvas(image).png()
    assert len(file) < TOO_MANY_BYTES
    assert Image.open(BytesIO(file)).tobytes() == image.tobytes()


def test_the_joined_strips_pass_zlibs_own_checksum():
    file = Canvas(speckled((300, 500), 256), cuts=(1, 77, 499)).png()
    assert len(zlib.decompress(file[file.index(b"IDAT") + 4 : -16])) == 301 * 500


def test_strips_that_serve_again_change_no_pixel():
    background = indexed(Image.new("RGB", (200, 200), NIGHT))

    def pixels(word, cuts):
        canvas = Canvas(background, cuts)
        canvas.block((-5, 40, 90, 110), RED)
        canvas.write(word, (20, 100), 60, GOLD, NIGHT)
        return Image.open(BytesIO(canvas.png())).tobytes()

    for word in ("Fox", "Carp", "Fox"):
        assert pixels(word, range(0, 200, 7)) == pixels(word, [0])
    assert pixels("Fox", [0]) != pixels("Carp", [0])
