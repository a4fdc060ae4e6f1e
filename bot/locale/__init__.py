"""The translations, and the tools that keep them. The running bot imports nothing from here."""
