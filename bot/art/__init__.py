"""The pictures: cards and other emojis, and charts. Drawing blocks, so call it off the event loop."""

from bot.art.charts import rating_chart, score_chart
from bot.art.pictures import COLOURS, EMOJIS, ILLUSTRATIONS, PICTURES, Picture
from bot.art.podium import podium_picture

__all__ = [
    "COLOURS",
    "EMOJIS",
    "ILLUSTRATIONS",
    "PICTURES",
    "Picture",
    "podium_picture",
    "rating_chart",
    "score_chart",
]
