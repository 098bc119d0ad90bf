"""Work that may be copied: evidence for a person to judge."""
