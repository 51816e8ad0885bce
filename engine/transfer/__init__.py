"""Moving campaigns and characters in and out: archives, scripts, sheets and reports."""
