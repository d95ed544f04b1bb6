"""The judge as tools for an AI assistant. Internal: only the command `golf mcp` is public."""
