"""What a multilayer perceptron computes, in plain NumPy."""
