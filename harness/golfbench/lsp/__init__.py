"""The language server, a front of the live judge. Internal: only `golf lsp` is public."""
