"""General agents in tournaments, and the meta-agent that learns from their results."""
