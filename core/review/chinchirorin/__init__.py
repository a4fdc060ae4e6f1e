"""Chinchirorin, for staff."""
