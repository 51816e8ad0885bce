"""Reading a question, which needs only its topic since its answer changes nothing."""
