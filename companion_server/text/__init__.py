"""Words, labels, layer names, inflection and sentence embeddings."""
