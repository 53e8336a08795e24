"""Predicts how a static host answers for a build directory."""
