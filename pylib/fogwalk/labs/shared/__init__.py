"""What more than one lab needs."""
