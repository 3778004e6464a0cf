"""Build time only: pages, the runtime bundle, the matplotlib painter and the command line."""
