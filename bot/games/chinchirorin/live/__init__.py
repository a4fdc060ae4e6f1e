"""Chinchirorin on the Mini App's live board."""
