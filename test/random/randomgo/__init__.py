"""Generates well-typed Go programs whose output the specification fixes."""
