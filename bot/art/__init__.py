"""The pictures: card faces for emojis, charts and podiums. Drawing blocks, so call it off the event loop."""

from bot.art.charts import rating_chart, score_chart
from bot.art.edition import EDITIONS
from bot.art.pictures import COLOURS, EDITION, FACES, PICTURES, Picture, face_png
from bot.art.podium import podium_picture

__all__ = [
    "COLOURS",
    "EDITION",
    "EDITIONS",
    "FACES",
    "PICTURES",
    "Picture",
    "face_png",
    "podium_picture",
    "rating_chart",
    "score_chart",
]
