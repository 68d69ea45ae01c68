"""What users ask for, each written once for the command line, the panel and both plugins."""
