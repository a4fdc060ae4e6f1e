"""The words that chat, pictures, the replay and staff pages share, as plain text."""
