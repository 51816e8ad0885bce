"""Front ends and file formats. They translate and hold no rules."""
