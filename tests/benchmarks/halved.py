"""`dragonbowl` with half of Telegram's allowance for all chats together."""

from admin_site.cli import main
from bot.delivery import pacing

if __name__ == "__main__":
    pacing.ALL_PER_SECOND /= 2
    pacing.ALL_LIMIT //= 2
    main()
