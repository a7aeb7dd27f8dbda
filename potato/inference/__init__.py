"""Models: the catalogue, the LLM worker, the embedder and the judge."""
