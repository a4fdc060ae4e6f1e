"""Every change to what Dragonbowl stores, each as one transaction."""
