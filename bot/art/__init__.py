"""The pictures: card faces for emojis, and charts. Drawing blocks, so call it off the event loop."""

from bot.art.charts import rating_chart, score_chart
from bot.art.edition import EDITIONS
from bot.art.pictures import COLOURS, EDITION, FACES, PICTURES, Picture, face_png

__all__ = [
    "COLOURS",
    "EDITION",
    "EDITIONS",
    "FACES",
    "PICTURES",
    "Picture",
    "face_png",
    "rating_chart",
    "score_chart",
]
