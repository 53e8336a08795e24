"""Works out how the sources would write each replacement, and makes those edits."""
