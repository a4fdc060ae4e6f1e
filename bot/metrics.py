"""What the bot measures."""

from prometheus_client import Counter, Gauge, Histogram

TAP_LATENCY = Histogram(
    "dragonbowl_tap_latency_seconds",
    "From a tap's arrival to Telegram's taking its answer.",
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30),
)
RESPONSES = Counter(
    "dragonbowl_telegram_responses", "The Bot API's responses, by HTTP status.", ["status"]
)
# From zero, so that the first one shows as a rise.
RESPONSES.labels("429")
LEADING = Gauge("dragonbowl_bot_leading", "1 in the bot that works, and 0 in any other process.")
