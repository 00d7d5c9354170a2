"""Scenario files in, and pictures and transcripts out."""
