"""The computer for rule set 2, which plans its way to five seals."""
