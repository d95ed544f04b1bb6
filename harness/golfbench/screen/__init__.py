"""A fast, confined test of many sources, shared by the tools."""
