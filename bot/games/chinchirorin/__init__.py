"""Chinchirorin in chat."""
