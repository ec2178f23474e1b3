"""Faces as a player sees them: small, on a theme, and with or without colour vision."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageMath

DARK, LIGHT, GREY_BUTTON, BLURPLE_BUTTON = "#313338", "#ffffff", "#4e5058", "#5865f2"

# Each projects linear RGB onto the colours that such an eye can tell apart.
VISIONS = {
    "Protanopia": [(0.1124, 0.8876, 0), (0.1124, 0.8876, 0), (0.004, -0.004, 1)],
    "Deuteranopia": [(0.2928, 0.7072, 0), (0.2928, 0.7072, 0), (-0.0223, 0.0223, 1)],
    "Grey": [(0.2126, 0.7152, 0.0722)] * 3,
}
_GAMMA = 2.2


@cache
def picture(face):
    return Image.open(BytesIO(face.png()))


def shown(face, size, background):
    small = picture(face).resize((size, size), Image.Resampling.LANCZOS)
    return Image.alpha_composite(Image.new("RGBA", small.size, background), small).convert("RGB")


def seen(image, vision):
    linear = [band.point([(value / 255) ** _GAMMA for value in range(256)], "F") for band in image.split()]

    def mixed(weights):
        def light(v):
            total = v["r"] * weights[0] + v["g"] * weights[1] + v["b"] * weights[2]
            return v["max"](total, 0.0) ** (1 / _GAMMA) * 255

        return ImageMath.lambda_eval(light, **dict(zip("rgb", linear, strict=True))).convert("L")

    return Image.merge("RGB", [mixed(weights) for weights in VISIONS[vision]])
