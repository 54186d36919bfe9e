"""Exercises, and the checks that judge them."""
