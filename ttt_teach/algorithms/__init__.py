"""The functions that the lessons teach, with no tracing or drawing in them."""
