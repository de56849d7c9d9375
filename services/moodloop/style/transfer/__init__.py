"""Restyles pictures. Arrays in, arrays out."""
