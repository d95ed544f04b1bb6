"""What every layer uses: errors, files, text, plain values and events."""
