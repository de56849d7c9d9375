"""The embedding service: it turns designs into aspect vectors and keeps them current."""
