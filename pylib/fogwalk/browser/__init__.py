"""What runs in the PyScript worker: messages in, frames out."""
