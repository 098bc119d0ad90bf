"""The toolkit's nouns, frozen. Nothing here imports the rest of the toolkit."""
