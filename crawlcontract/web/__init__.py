"""The triage page: served from a snapshot, or written as one file."""
