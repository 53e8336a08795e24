"""Runs the rules on a snapshot, and applies the policy to what they find."""
