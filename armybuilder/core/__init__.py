"""What every feature needs: who the visitor is, what they may open, links, rate limits and errors."""
