"""Getting screens to Telegram: in order, within its limits, whatever it answers."""
