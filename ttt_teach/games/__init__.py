"""Positions: boards, textbook trees and Nim."""
