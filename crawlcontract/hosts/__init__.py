"""Predicts how a static host answers for a build directory. Each host is its own short pipeline."""
