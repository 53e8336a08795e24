"""Reads and validates what a team writes: flags, the policy, rules and the known file."""
