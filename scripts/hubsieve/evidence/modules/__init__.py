"""Evidence on co-expression modules. None of it shapes them."""
