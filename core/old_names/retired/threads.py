"""The limits by which `Database` once told a busy thread from a stuck one."""

BUSY = 0.7
STUCK_SECONDS = 1
