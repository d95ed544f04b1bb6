"""Self-extracting deflate forms of a source, and the way back."""
