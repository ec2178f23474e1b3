"""The pictures: card faces for emojis, and charts. Drawing blocks, so call it off the event loop."""

from bot.art.charts import rating_chart, score_chart
from bot.art.edition import EDITIONS
from bot.art.pictures import COLOURS, EMOJIS, PICTURES, Picture
from bot.art.podium import podium_picture

__all__ = [
    "COLOURS",
    "EDITIONS",
    "EMOJIS",
    "PICTURES",
    "Picture",
    "podium_picture",
    "rating_chart",
    "score_chart",
]
