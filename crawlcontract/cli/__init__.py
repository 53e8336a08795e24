"""The command line. It only wires, and imports what a command needs when that command runs."""
