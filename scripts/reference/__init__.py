"""The pages of docs/reference/. Each is a function that yields its paragraphs."""
