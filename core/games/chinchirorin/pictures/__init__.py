"""Pictures of Chinchirorin."""
