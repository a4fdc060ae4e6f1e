from io import BytesIO

from PIL import Image, ImageDraw


def sketch(text: str, size: tuple[int, int] = (1080, 720)) -> bytes:
    image = Image.new("L", size, 30)
    ImageDraw.Draw(image).text((40, 40), text, 255, font_size=36)
    out = BytesIO()
    image.save(out, "PNG")
    return out.getvalue()
