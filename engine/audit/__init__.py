"""The audit: deciding every stored entry again, to see whether it follows."""
