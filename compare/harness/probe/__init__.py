"""Writing an adapter: outline the source, try candidates on probes, and keep what they confirm."""
