"""The one way from fixes to commands, whatever their source."""
