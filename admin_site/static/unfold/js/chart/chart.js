// Stands in for Unfold's 200 kB of Chart.js, which every page would load and none uses.
