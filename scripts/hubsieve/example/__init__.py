"""The simulated data of the example."""
