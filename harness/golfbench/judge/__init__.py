"""Problem and source in, verdict out."""
